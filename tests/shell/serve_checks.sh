# shellcheck shell=bash
# What the tests of `relalg serve` share. Each server listens on a free port of the loopback interface.

# shellcheck source=tests/shell/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"

started=()
stop_servers() {
    ((${#started[@]} == 0)) || kill "${started[@]}"
    wait
}
clean_up() { stop_servers; }

# start PATTERN COMMAND...: starts a server, and waits until its output matches. BASH_REMATCH then has the match.
start() {
    local log=$scratch/server_${#started[@]}.log
    : >"$log"
    "${@:2}" >>"$log" 2>&1 &
    started+=($!)
    until [[ $(<"$log") =~ $1 ]]; do
        kill -0 "${started[-1]}" || fail "$2 has ended" "$(<"$log")"
        sleep 0.05
    done
}

# serve ARGUMENT...: starts `relalg serve`, and sets $server to its address.
serve() {
    start 'Serving on (http://[^/]*)/' relalg serve --port 0 "$@"
    server=${BASH_REMATCH[1]}
}

curl() {
    command curl --disable --silent --show-error --noproxy '*' "$@"
}

# get STATUS ROUTE [CURL_OPTION...]: the server must answer with that status. The reply is in `stdout` and `headers`.
get() {
    local status
    status=$(curl --output stdout --dump-header headers --write-out '%{http_code}' "${@:3}" "$server$2")
    [[ $status == "$1" ]] || fail "status $status, not $1" "$(<stdout)"
}

# post STATUS ROUTE BODY [CURL_OPTION...]
post() {
    get "$1" "$2" --json "$3" "${@:4}"
}

# replied FILTER JSON: what jq picks from the last reply.
replied() {
    local picked
    picked=$(jq --compact-output "$1" stdout)
    [[ $picked == "$2" ]] || fail "$1 is $picked, not $2" "$(<stdout)"
}

# refused KIND TEXT: the last reply is an error of that kind, whose message has the text.
refused() {
    replied .kind "\"$1\""
    [[ $(jq --raw-output .error stdout) == *"$2"* ]] || fail "the error lacks: $2" "$(<stdout)"
}

has_header() {
    grep -qiF "$1" headers || fail "the reply lacks the header $1" "$(<headers)"
}
