# The playground's pages, and `make serve`. docs/architecture.md has the design.

PAGE := tools/playground/page
# The last file that is written.
PLAYGROUND_PAGES := $(PLAYGROUND)/playground/licences.txt
# A browser keeps answers by the port, so this one does not vary.
PORT := 8032

playground: $(PLAYGROUND_PAGES)

$(PLAYGROUND_PAGES): $(BUILD)/html/index.html $(ENGINE_FILES) \
        $(wildcard $(PAGE)/*/* $(BUILD)/toolchain/playground.mk)
	@$(call say,pack,$(PLAYGROUND)/)
	@"$(NODE)" $(PAGE)/build/assemble.js $(BUILD)/html $(PLAYGROUND_ENGINE) $(PLAYGROUND)

.PHONY: serve
serve: playground
	@"$(NODE)" $(PAGE)/build/serve.js $(PLAYGROUND) '$(PORT)'
