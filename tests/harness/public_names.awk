# Prints the public names of the headers that it reads, one to a line: NAME, views::NAME, or .NAME for a member or an
# enumerator. It relies on clang-format's layout, in which a namespace does not indent and a class indents by four.

# A function's name comes before its parameters, and any other before its value. An operator has none.
function declared_by(line) {
    while (gsub(/<[^<>]*>|\[\[[a-z_]*\]\]|decltype\(auto\)/, "", line) > 0) {
    }
    sub(/<.*/, "", line)
    if (line ~ / operator/ || !match(line, /[a-z_0-9]+(\(| =| ?[{]|;|,)/)) {
        return ""
    }
    line = substr(line, RSTART)
    sub(/[^a-z_0-9].*/, "", line)
    return line
}

function found(prefix, name) {
    if (name != "" && name != class_name) {
        print prefix name
    }
}

{
    follows_a_body = previous ~ /^[ #]/
    previous = $0
}

/^(inline )?namespace .*[{]$/ {
    is_detail[++depth] = /detail/
    hidden += is_detail[depth]
    scope = /views/ ? "views::" : ""
    next
}

# The end of a one-line namespace has no comment.
/^}  \/\/ namespace/ || ($0 == "}" && !follows_a_body) {
    hidden -= is_detail[depth--]
    scope = ""
}

/^};/ {
    class_name = ""
    is_public = 0
}

{ sub(/ *\/\/.*/, "") }

hidden || depth == 0 || /^ *(template|requires|friend|static_assert|#|}|$)/ { next }

# What is only declared, or is defined outside its class or namespace.
/^(struct|class) [a-z_]+(;|::)/ || /^(inline|constexpr|RELALG_API) [^(=]*::([a-z_]+|operator[^(]+)\(/ { next }

/^enum class .*};$/ {
    found(scope, $3)
    gsub(/^[^{]*[{] | };$/, "")
    for (i = split($0, enumerators, ", "); i > 0; --i) {
        found(".", enumerators[i])
    }
    next
}

/^(struct|class|enum) / {
    found(scope, $1 == "enum" ? $3 : $2)
    class_name = $2
    is_public = $1 != "class"
    next
}

/^(public|private):/ {
    is_public = /public/
    next
}

/^[^ ]/ || /^    [a-z_]+[{]};/ { found(scope, declared_by($0)) }

/^    [^ ]/ && is_public { found(".", declared_by($0)) }
