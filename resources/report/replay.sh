# shellcheck shell=bash disable=SC2034,SC2154 # the script around this sets base, and uses nonce
work=$(mktemp -d) || exit
trap 'rm -rf "$work"' EXIT
origin=$(cut -d/ -f1-3 <<<"$base") url=$base/ nonce=n$RANDOM$RANDOM$RANDOM incomplete=0

# send METHOD URL [HEADER OPTIONS] [-- BODY OPTIONS] follows redirects, but never off the origin.
send() {
    local method=$1 next=$2 headers=() hop how answer status
    shift 2
    while (($#)) && [[ $1 != -- ]]; do headers+=("$1") && shift; done
    shift
    rm -f "$work"/hop*
    [[ $next == "$origin"/* ]] || { echo "Skipped a link that leaves $origin." >&2; incomplete=1; }
    for ((hop = 10; hop <= 30; hop++)); do
        [[ $next == "$origin"/* ]] || break
        url=$next how=(--request "$method")
        [[ $method == HEAD ]] && how=(--head)
        : >"$work/hop$hop.body"
        answer=$(curl --silent --show-error --globoff --path-as-is --compressed "${how[@]}" "${headers[@]}" "$@" \
            --cookie "$work/jar" --cookie-jar "$work/jar" --dump-header "$work/hop$hop.head" \
            --output "$work/hop$hop.body" --write-out '%{http_code} %{redirect_url}' --url "$url") || exit
        status=${answer%% *} next=${answer#* }
        cp "$work/hop$hop.body" "$work/last"
        printf '%s %s %s\n' "$status" "$method" "${url%%\?*}" | tr -d '\000-\011\013-\037' >&2
        if [[ $status$method == 30[12]POST || ($status == 303 && $method != HEAD) ]]; then
            method=GET
            set --
        fi
    done
}
# Basic credentials with a colon are still a user and a password, and are sent as Base64.
authorization() {
    local LC_ALL=C pair='^([Bb][Aa][Ss][Ii][Cc] +)(.*:.*)$'
    [[ $1 =~ $pair ]] && set -- "${BASH_REMATCH[1]}$(printf %s "${BASH_REMATCH[2]}" | base64 | tr -d '\n')"
    printf %s "$1"
}
helper() { python3 -I "$work/helper.py" "$work" "$@"; }
capture() { helper capture "$@" || exit; }
value() { helper value "$@"; }
needs() {
    for name; do
        [[ -e $work/capture.$name ]] && continue
        echo "Skipped a step, because nothing was captured as $name." >&2
        rm -f "$work"/hop*
        incomplete=1
        return 1
    done
}
# The last response goes to a pipe or a file, but not to a terminal, which its text could drive.
finish() {
    [[ -t 1 || ! -e $work/last ]] || cat "$work/last"
    exit "$incomplete"
}
