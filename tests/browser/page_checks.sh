# shellcheck shell=bash
# What the tests of the page share. Each is given the relalg program, a size such as 390x720, and perhaps the site's
# folder. It opens the page at $page: from a sub-path of a static host where there is a site, and else from the program.

# shellcheck source=tests/browser/webdriver.sh
source "$(dirname "${BASH_SOURCE[0]}")/webdriver.sh"

site=${3:-}
screenshot_prefix=${site:+site_}$2_
if [[ -n $site ]]; then
    mkdir -p host/course
    cp -r "$site" host/course/algebra
    start 'port ([0-9]+)' python3 -u -m http.server --bind 127.0.0.1 --directory host 0
    page=http://127.0.0.1:${BASH_REMATCH[1]}/course/algebra/
else
    serve --time-limit 100
    page=$server/
fi
open_browser "${2%x*}" "${2#*x}"
visit "$page"

# Replaces the text of the editor that has the focus, and submits it.
submit() {
    press "${ctrl}a" "$1" "$ctrl$enter"
}

# run_query LANGUAGE TEXT
run_query() {
    click "#editor label:has([value=$1])"
    submit "$2"
}

editor_has() {
    holds 'document.querySelector("#editor textarea").value' "$1"
}

# is_tall SELECTOR PIXELS
is_tall() {
    holds "document.querySelector('$1').offsetHeight >= $2" true
}

is_on_screen() {
    holds "(box => box.top >= 0 && box.bottom <= innerHeight && box.right <= visualViewport.width)
        (document.querySelector('$1').getBoundingClientRect())" true
}
