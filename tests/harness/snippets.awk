# Prints a Markdown page with each quoted block replaced by what its source holds now. A block that cannot be
# refreshed is reported and printed as it was, and the status is 1. docs/contributing.md describes the markers.

function complain(line_number, message) {
    print FILENAME ":" line_number ": " message | "cat >&2"
    failed = 1
}

function trim(text) {
    sub(/^[ \t]+/, "", text)
    sub(/[ \t\r]+$/, "", text)
    return text
}

function indentation(text) {
    match(text, /^ */)
    return RLENGTH
}

# "name" for the line `// [name]`, "/name" for `// [/name]`, and "" for a line that is no tag.
function tag_of(text) {
    text = trim(text)
    if (text !~ /^(\/\/|--|#) \[\/?[A-Za-z0-9_.-]+\]$/) {
        return ""
    }
    sub(/^[^[]*\[/, "", text)
    sub(/\]$/, "", text)
    return text
}

# Fills source[1..n] and returns n, or 0 if the file is missing or empty.
function read_source(path,    count, text) {
    count = 0
    while ((getline text < path) > 0) {
        sub(/\r$/, "", text)
        source[++count] = text
    }
    close(path)
    return count
}

# source[first..last] without its first `margin` columns, indented like the fence.
function quote(first, last, margin,    i, text, result) {
    for (i = first; i <= last; i++) {
        text = substr(source[i], margin + 1)
        if (tag == "" || tag_of(text) == "") {
            result = result (text == "" ? "" : fence_indent text) "\n"
        }
    }
    return result
}

function tagged_lines(count,    i, first, last, openings, margin) {
    for (i = 1; i <= count; i++) {
        if (tag_of(source[i]) == tag) {
            first = i + 1
            openings++
        } else if (tag_of(source[i]) == "/" tag) {
            last = i - 1
        }
    }
    if (openings != 1 || last < first) {
        complain(fence_line, path " must have one [" tag "], some lines, and then [/" tag "]")
        return block
    }
    margin = -1
    for (i = first; i <= last; i++) {
        if (trim(source[i]) != "" && (margin < 0 || indentation(source[i]) < margin)) {
            margin = indentation(source[i])
        }
    }
    return quote(first, last, margin)
}

function verbatim_lines(count,    whole) {
    whole = quote(1, count, 0)
    if (block == "") {
        return whole
    }
    if (index("\n" whole, "\n" block) == 0) {
        complain(fence_line, "these lines are not in " path "; empty the block and refresh to quote the whole file")
    }
    return block
}

function is_readme_commands() {
    return FILENAME == "README.md" && block ~ /^( *(\.\/)?(examples|tests)\/run( +#[^\n]*)?\n)+$/
}

function fresh_block(    count) {
    if (path == "") {
        if (language != "text" && !is_readme_commands()) {
            complain(fence_line, "this block needs a marker: <!-- from FILE: TAG -->")
        }
        return block
    }
    count = read_source(path)
    if (count == 0) {
        complain(fence_line, path " is missing or empty")
        return block
    }
    return tag == "" ? verbatim_lines(count) : tagged_lines(count)
}

function drop_unused_marker() {
    if (path != "") {
        complain(marker_line, "no block follows this marker")
    }
    path = ""
}

# Inside a block

fence != "" && index(trim($0), fence) == 1 && trim($0) ~ /^(`+|~+)$/ {
    printf "%s%s\n", fresh_block(), $0
    fence = path = ""
    next
}

fence != "" {
    block = block $0 "\n"
    next
}

# Outside

{ print }

/^ *(```[^`]*$|~~~)/ {
    fence_line = FNR
    fence_indent = substr($0, 1, indentation($0))
    match($0, /`+|~+/)
    fence = substr($0, RSTART, RLENGTH)
    language = trim(substr($0, RSTART + RLENGTH))
    block = ""
    next
}

trim($0) != "" { drop_unused_marker() }

trim($0) ~ /^<!-- from .+ -->$/ {
    marker_line = FNR
    marker = trim($0)
    gsub(/^<!-- from | -->$/, "", marker)
    split(marker, parts, ":")
    path = trim(parts[1])
    tag = trim(parts[2])
}

END {
    if (fence != "") {
        printf "%s", block
        complain(fence_line, "this block is never closed")
    } else {
        drop_unused_marker()
    }
    exit failed
}
