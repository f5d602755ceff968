# shellcheck shell=bash
# Drives a headless Chromium through ChromeDriver, with real key presses and clicks.

# shellcheck source=tests/shell/serve_checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/../shell/serve_checks.sh"

# WebDriver's codes for keys, in UTF-8. Ctrl stays down until the end of the text that it is in.
# shellcheck disable=SC2034
readonly backspace=$'\xee\x80\x83' tab=$'\xee\x80\x84' enter=$'\xee\x80\x87' shift=$'\xee\x80\x88' ctrl=$'\xee\x80\x89' \
    end=$'\xee\x80\x90' home=$'\xee\x80\x91' left=$'\xee\x80\x92' up=$'\xee\x80\x93' right=$'\xee\x80\x94' down=$'\xee\x80\x95'

# webdriver PATH [JQ_ARGUMENT...]: prints the value that the browser gives. With arguments, it posts what jq makes.
webdriver() {
    local body=() reply
    (($# == 1)) || body=(--json "$(jq --null-input "${@:2}")")
    reply=$(curl --fail-with-body "${body[@]}" "$browser$1") || fail "the browser failed at $1" "$reply"
    jq --raw-output --compact-output .value <<<"$reply"
}

# open_browser WIDTH HEIGHT: it can resolve no name, so it reaches nothing but the test's server.
open_browser() {
    local flags=(--headless --disable-gpu --disable-dev-shm-usage --disable-component-update
        --disable-background-networking --no-proxy-server '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'
        "--user-data-dir=$scratch/profile")
    (($(id -u) != 0)) || flags+=(--no-sandbox) # Chromium's sandbox does not start as root.
    start 'successfully on port ([0-9]+)\.' chromedriver --port=0
    browser=http://127.0.0.1:${BASH_REMATCH[1]}/session
    # shellcheck disable=SC2016 # jq expands these
    webdriver '' --arg flags "$(printf '%s\n' "${flags[@]}")" --arg downloads "$scratch" \
        --argjson width "$1" --argjson height "$2" '{capabilities: {alwaysMatch: {
        timeouts: {implicit: 30000},
        "goog:chromeOptions": {
            args: ($flags | split("\n")),
            prefs: {"download.default_directory": $downloads},
            mobileEmulation: {deviceMetrics: {$width, $height, mobile: ($width < 800), touch: false}}}}}}' >session
    browser+=/$(jq --raw-output .sessionId session)
    # shellcheck disable=SC2317 # `end_test` calls it
    clean_up() {
        curl --request DELETE --output /dev/null "$browser"
        stop_servers
    }
}

# shellcheck disable=SC2016
visit() {
    webdriver /url '{url: "about:blank"}' >/dev/null
    webdriver /url --arg url "$1" '{$url}' >/dev/null
    holds 'document.body.hasAttribute("aria-busy")' false
}

# click SELECTOR
# shellcheck disable=SC2016
click() {
    webdriver /element --arg value "$1" '{using: "css selector", $value}' >element
    webdriver "/element/$(jq --raw-output '.[]' element)/click" '{}' >/dev/null
}

# open_files FILE...: as if they were chosen in the browser's dialog.
# shellcheck disable=SC2016
open_files() {
    webdriver /element '{using: "css selector", value: "#files"}' >element
    webdriver "/element/$(jq --raw-output '.[]' element)/value" --arg text "$(realpath "$@")" '{$text}' >/dev/null
}

# downloaded NAME: waits for the file, and moves it to `stdout`.
downloaded() {
    for _ in {1..300}; do
        [[ -s $1 ]] || sleep 0.1
    done
    mv "$1" stdout
}

# press TEXT...: types each text into whatever has the focus.
# shellcheck disable=SC2016
press() {
    local text
    for text in "$@"; do
        webdriver /element/active >element
        webdriver "/element/$(jq --raw-output '.[]' element)/value" --arg text "$text" '{$text}' >/dev/null
    done
}

# shellcheck disable=SC2016
evaluate() {
    webdriver /execute/sync --arg script "return $1" '{$script, args: []}'
}

# holds EXPRESSION VALUE: waits until JavaScript gives that value, for up to half a minute.
holds() {
    local found deadline=$((SECONDS + 30))
    while ((SECONDS < deadline)); do
        found=$(evaluate "$1") || exit
        [[ $found != "$2" ]] || return 0
        sleep 0.1
    done
    fail "$1 is" "$found" "and not" "$2"
}

# shows SELECTOR TEXT...: these are the texts of the visible elements that match.
shows() {
    local IFS='|'
    holds "[...document.querySelectorAll('$1')].filter(e => e.checkVisibility()).map(e => e.textContent).join('|')" \
        "${*:2}"
}

# Saves NAME.png in the folder $RELALG_SCREENSHOTS, if that is set.
screenshot() {
    [[ -z ${RELALG_SCREENSHOTS:-} ]] || webdriver /screenshot | base64 --decode >"$RELALG_SCREENSHOTS/${screenshot_prefix:-}$1.png"
}
