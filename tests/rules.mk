# `make test` and `make test-all`: the examples' suites, then one suite for each
# tests/AREA/NAME.c.

# MUTANTS=K/N mutates only every Nth program, beginning with the Kth.
MUTANTS := 1/1
MUTATED := $(shell printf '%s\n' $(CHOSEN) | awk -v part='$(MUTANTS)' \
    'split(part, p, "/") == 2 && 1 <= p[1] && p[1] <= p[2] && NR % p[2] == p[1] % p[2]')
$(if $(MUTATED)$(filter 1/1,$(MUTANTS)),,$(error MUTANTS=$(MUTANTS): write K/N, with K from 1 to N))

include $(wildcard tests/*/rules.mk)

TOOL_SUITES := $(patsubst %.c,$(BUILD)/%,$(filter-out \
    tests/support/% tests/examples/%,$(wildcard tests/*/*.c)))
TOOL_TALLIES := $(TOOL_SUITES:=.tally)

$(TOOL_SUITES): %: %.o $(SUPPORT)
	@$(CC) -o $@ $(filter %.o,$^) $(TEST_LIBS) $(CHECK_LIBS) \
	    $(BASE_LIBS)

# These spend much of their time in nvcc. The rest, which include the suites of
# readers' own builds and of `puzzle check`, run it just as a reader would.
QUICK_SUITES := bench/% dist/real-book gpt/assemble picture/% \
    $(addprefix puzzle/,cases download grade homework pipeline)

$(TOOL_TALLIES): $(BUILD)/tests/%.tally: $(BUILD)/tests/% FORCE
	@$(WITH_TOOLS) $(if $(filter $(QUICK_SUITES),$*),$(WITH_QUICK_NVCC)) \
	    $(RUN_SUITE) $* $@ $<

# Left to `make test-all`. The longest come first, so that they start first.
SLOW_SUITES := book/mutants puzzle/mutants puzzle/answers make/% bench/% gpt/% \
    gpusim/builds dist/% fuzz/% probes/% setup/% picture/figures weave/printed-book puzzle/grade puzzle/download \
    picture/drawing weave/incremental puzzle/pipeline puzzle/cases puzzle/homework puzzle/install
SLOW_TALLIES := $(foreach pattern,$(SLOW_SUITES),\
    $(filter $(BUILD)/tests/$(pattern).tally,$(TOOL_TALLIES)))

unless_narrowed = $(if $(CHAPTER)$(PUZZLE),,$(1))

.PHONY: test test-all
test-all: $(call unless_narrowed,$(SLOW_TALLIES))
test test-all: $(EXAMPLE_TALLIES) \
    $(call unless_narrowed,$(filter-out $(SLOW_TALLIES),$(TOOL_TALLIES)))

# A total removes the tallies that failed, so two goals must share one.
$(if $(filter test-all,$(MAKECMDGOALS)),test-all,test test-all):
	@$(SAY_DEVICE)
	@$(TOTAL) $^
