# shellcheck shell=sh
# Drives the real program in a private tmux. Tests wait on what the screen shows.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
trap 'tmux kill-server 2>/dev/null; rm -rf "$scratch"' EXIT
panes=0

tmux() { command tmux -u -f /dev/null -S "$scratch/socket" "$@"; }

# start COLUMNS ROWS COMMAND: types the command into a shell in a new window.
start() {
    panes=$((panes + 1))
    tmux new-session -d -s "s$panes" -x "$1" -y "$2" "PS1='ready> ' ENV= sh -i"
    [ "$panes" = 1 ] || tmux kill-session -t "s$((panes - 1))"
    shows "ready>" && enter "$3"
}

press() { tmux send-keys -t "s$panes" -- "$@"; }
enter() { tmux send-keys -t "s$panes" -l -- "$1" && press Enter; }
pane() { tmux display-message -p -t "s$panes" "$1"; }

# Tries a command on fresh captures, in the file `screen`, until it succeeds or 20 seconds pass.
eventually() {
    deadline=$(($(date +%s) + 20))
    until tmux capture-pane -p -t "s$panes" >screen && "$@"; do
        [ "$(date +%s)" -lt "$deadline" ] || { echo "never: $*"; cat screen; return 1; }
    done
}

on_screen() { grep -Eq -- "$1" screen; }
off_screen() { ! on_screen "$1"; }
shows() { eventually on_screen "$1"; }
lacks() { eventually off_screen "$1"; }

# Presses y, and copies the command from the screen to the file `copied`, as one line.
copy_command() {
    press y && shows '^corrlens ' &&
        awk '/^corrlens / { on = 1 } on { more = sub(/\\$/, ""); printf "%s", $0 } on && !more { exit }' \
            screen >copied
}
command_has() { copy_command && has "$1" copied; }
