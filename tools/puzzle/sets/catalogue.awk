# Takes the chapters' model, with LC_ALL=C. Prints their puzzles for catalogue.c:
# their order, titles, statements and hints, as plain text.

BEGIN {
    WIDTH = 78
    ITEM = "^([-*]|[0-9]+[.]) "
    print "puzzle-catalogue 1"
}

function width(text) {
    gsub(/[\200-\277]/, "", text)
    return length(text)
}

function trimmed(text) {
    gsub(/^[ \t]+|[ \t]+$/, "", text)
    return text
}

function without_links(text, result, label, target) {
    gsub(/\[\^[^]]*\]/, "", text)
    while (match(text, /\[[^][]*\]\([^)]*\)/)) {
        result = result substr(text, 1, RSTART - 1)
        label = target = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        gsub(/^\[|\].*/, "", label)
        gsub(/.*\]\(#?|\)$/, "", target)
        result = result (label != "" ? label : target in words ? words[target] : "the figure")
    }
    return result text
}

function without_markup(text) {
    text = without_links(text)
    gsub(/\\times/, "×", text)
    gsub(/\\cdot/, "·", text)
    gsub(/\\leq?/, "≤", text)
    gsub(/\\geq?/, "≥", text)
    gsub(/\\sum/, "Σ", text)
    gsub(/\\lceil ?/, "ceil(", text)
    gsub(/ ?\\rceil/, ")", text)
    gsub(/\$|\\/, "", text)
    while (match(text, /\*+[^* ][^*]*\*+/))
        text = substr(text, 1, RSTART - 1) \
            without_stars(substr(text, RSTART, RLENGTH)) substr(text, RSTART + RLENGTH)
    return text
}

function without_stars(text) {
    gsub(/\*/, "", text)
    return text
}

# Code keeps its backticks, since `a` is also a word.
function plain(text, quote, pieces, count, i, result) {
    count = split(text, pieces, "`")
    for (i = 1; i <= count; i++)
        result = result (i % 2 ? without_markup(pieces[i]) : quote pieces[i] quote)
    return result
}

function emit(line) {
    if (gap_due)
        print "|"
    print "| " line
    gap_due = 0
    begun = 1
}

function flush_paragraph(pieces, count, i, line, indent) {
    indent = paragraph ~ ITEM ? "  " : ""
    count = split(plain(paragraph, "`"), pieces, " ")
    for (i = 1; i <= count; i++) {
        if (i > 1 && width(line " " pieces[i]) > WIDTH) {
            emit(line)
            line = indent pieces[i]
        } else {
            line = line (i > 1 ? " " : "") pieces[i]
        }
    }
    if (count > 0)
        emit(line)
    paragraph = ""
}

function add_row(line, pieces, i) {
    if (line ~ /^[-|: ]*$/)
        return
    gsub(/^\||\|[ \t]*$/, "", line)
    columns = split(line, pieces, "|")
    rows++
    for (i = 1; i <= columns; i++) {
        cell[rows, i] = plain(trimmed(pieces[i]), "")
        if (rows == 1 || width(cell[rows, i]) > widest[i])
            widest[i] = width(cell[rows, i])
    }
}

function flush_table(row, i, line) {
    for (row = 1; row <= rows; row++) {
        line = ""
        for (i = 1; i <= columns; i++)
            line = line cell[row, i] sprintf("%" (widest[i] - width(cell[row, i]) + 3) "s", "")
        sub(/ +$/, "", line)
        emit("  " line)
    }
    rows = 0
}

function end_block() {
    flush_paragraph()
    flush_table()
    gap_due = begun
    skipping = 0
}

function add_prose(line) {
    if (line !~ /[^ \t]/) {
        end_block()
    } else if (skipping || line ~ /^!\[/) {
        skipping = 1 # A terminal has no place for a figure.
    } else if (line ~ /^\|/) {
        add_row(line)
    } else {
        # As in pandoc, a list cannot begin in the middle of a paragraph.
        if (line ~ ITEM && paragraph ~ ITEM)
            flush_paragraph()
        paragraph = paragraph (paragraph == "" ? "" : " ") trimmed(line)
    }
}

function set_record() {
    if ($1 == "prose")
        return add_prose($6)
    if ($1 == "code" || $1 == "fenced") {
        gsub(/\001/, "<<", $6)
        gsub(/\002/, ">>", $6)
        return emit("    " $6)
    }
    end_block()
    if ($1 == "heading" && fact("puzzle") != "") {
        print "puzzle " fact("puzzle")
        print "title " plain($6, "")
        print "chapter " chapter_of[fact("puzzle")]
    } else if ($1 == "heading") {
        add_prose($6)
        end_block()
    } else if ($1 == "open" && $4 !~ / /) {
        begun = gap_due = 0
        if ($4 == "hint")
            print "hint"
    }
}

kind == "chapter" { number = fact("word") == "Chapter" ? fact("number") : "" }

kind == "heading" {
    is_chapter = fact("level") == 1
    if (is_chapter)
        chapter = $6
    words[fact("id")] = is_chapter && number != "" ? "Chapter " number : "\"" $6 "\""
    chapter_of[fact("puzzle")] = chapter
}

# A link may lead forward, so nothing is set until every heading is known.
kind == "heading" && fact("puzzle") != "" || $4 ~ /^(statement|hint)/ && kind != "note" {
    wanted[++records] = $0
}

END {
    for (record = 1; record <= records; record++) {
        $0 = wanted[record]
        set_record()
    }
}
