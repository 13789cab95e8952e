/* corrlens completion: a script for bash, with the words from the program's own tables. */
#include "cli/console.h"
#include "cli/verbs.h"
#include "report/figures.h"
#include "settings/inputs.h"

#include <stdio.h>

/* Bash cuts words at = and :, so the script joins them again, and trims its answers to match. */
static const char logic[] =
    "# Sets words to the line up to the cursor, and lead to what bash will not replace of the "
    "last.\n"
    "_corrlens_split() {\n"
    "    local rest=${COMP_LINE:0:COMP_POINT} word i\n"
    "    for ((i = 0; i <= COMP_CWORD; i++)); do\n"
    "        [[ $i == 0 || $rest == [[:space:]]* ]] && words+=('')\n"
    "        rest=${rest#\"${rest%%[![:space:]]*}\"}\n"
    "        word=${COMP_WORDS[i]}\n"
    "        ((i == COMP_CWORD)) && word=$rest\n"
    "        words[${#words[@]} - 1]+=$word\n"
    "        rest=${rest:${#word}}\n"
    "    done\n"
    "    lead=${words[${#words[@]} - 1]}\n"
    "    if [[ $lead == [\\\"\\']* ]]; then lead=; else lead=${lead%\"$1\"}; fi\n"
    "}\n\n"
    "# Offers each line of its input that starts with $value, with $prefix before it.\n"
    "_corrlens_offer() {\n"
    "    local each\n"
    "    while IFS= read -r each; do\n"
    "        [[ -n $each && $each == \"$value\"* ]] || continue\n"
    "        each=$prefix$each\n"
    "        COMPREPLY+=(\"${each#\"$lead\"}\")\n"
    "    done\n"
    "}\n\n"
    "_corrlens_words() { _corrlens_offer <<<\"${1// /$'\\n'}\"; }\n\n"
    "# $1 is -f for files, or -d for folders.\n"
    "_corrlens_files() {\n"
    "    value=${value//\\\\/}\n"
    "    compopt -o filenames 2>/dev/null\n"
    "    _corrlens_offer < <(compgen \"$1\" -- \"$value\")\n"
    "}\n\n"
    "_corrlens_value() {\n"
    "    local demo i\n"
    "    value=${value#[\\\"\\']}\n"
    "    for ((i = 1; i < ${#words[@]}; i++)); do\n"
    "        [[ ${words[i - 1]} == --demo || ${words[i]} == --demo=* ]] && demo=${words[i]#*=}\n"
    "    done\n"
    "    if [[ $1 == --knob && $value == *=* ]]; then\n"
    "        _corrlens_words \"$(_corrlens_table \"knob ${demo-} ${value%%=*}\")\"\n"
    "    elif [[ $1 == --knob ]]; then\n"
    "        _corrlens_words \"$(_corrlens_table \"knobs ${demo-}\")\"\n"
    "    elif [[ $1 == --pin || $1 == --compare ]] && [[ $value == *=* ]]; then\n"
    "        set -- \"${value%%=*}\"\n"
    "        prefix+=$1= value=${value#*=}\n"
    "        _corrlens_value \"--$1\"\n"
    "    elif [[ $1 == --pin || $1 == --compare ]]; then\n"
    "        _corrlens_words \"$(_corrlens_table settings)\"\n"
    "    else\n"
    "        case $(_corrlens_table \"$1\") in\n"
    "        FILE) _corrlens_files -f ;;\n"
    "        DIR) _corrlens_files -d ;;\n"
    "        @FILE) [[ $value == @* ]] && prefix+=@ value=${value#@} && _corrlens_files -f ;;\n"
    "        *) _corrlens_words \"$(_corrlens_table \"$1\")\" ;;\n"
    "        esac\n"
    "    fi\n"
    "}\n\n";

static const char entry[] =
    "_corrlens() {\n"
    "    local words=() lead prefix='' value last before\n"
    "    COMPREPLY=()\n"
    "    _corrlens_split \"$2\"\n"
    "    last=$((${#words[@]} - 1))\n"
    "    value=${words[last]} before=${words[last - 1]/#-o/--output}\n"
    "    if [[ $value == --*=* ]]; then\n"
    "        prefix=${value%%=*}= value=${value#*=}\n"
    "        _corrlens_value \"${prefix%=}\"\n"
    "    elif [[ ${words[1]} == lesson && $last == 2 && $value != -* ]]; then\n"
    "        _corrlens_offer < <(\"${1/#\\~/$HOME}\" lesson --names 2>/dev/null)\n"
    "        ((${#COMPREPLY[@]})) || _corrlens_files -f\n"
    "    elif [[ ${words[1]} == lesson && $value == -* ]]; then\n"
    "        _corrlens_words '--student --seed --restart --transcript --check --seeds "
    "--student-copy --worksheet --key --output'\n"
    "    elif [[ ${words[1]} == mark && $value == -* ]]; then\n"
    "        _corrlens_words '--output --format'\n"
    "    elif [[ $value == -* ]]; then\n"
    "        _corrlens_words \"$(_corrlens_table options)\"\n"
    "    elif [[ \" $(_corrlens_table valued) \" == *\" $before \"* ]]; then\n"
    "        _corrlens_value \"$before\"\n"
    "    elif [[ $last == 2 && -n $(_corrlens_table \"after $before\") ]]; then\n"
    "        _corrlens_words \"$(_corrlens_table \"after $before\")\"\n"
    "    else\n"
    "        value=${value#[\\\"\\']}\n"
    "        ((last == 1)) && _corrlens_words \"$(_corrlens_table verbs)\"\n"
    "        _corrlens_files -f\n"
    "    fi\n"
    "    [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *[=:] ]] && compopt -o nospace "
    "2>/dev/null\n"
    "    return 0\n"
    "}\n\n"
    "complete -F _corrlens corrlens\n";

/* Takes over `words`. */
static void add_case(GString *script, const char *kind, const char *name, GPtrArray *words)
{
    g_ptr_array_add(words, NULL);
    g_autofree char *line = g_strjoinv(" ", (char **)words->pdata);
    g_autofree char *key = g_strconcat(kind, name, NULL);
    g_autofree char *quoted_key = g_shell_quote(key);
    g_autofree char *quoted_line = g_shell_quote(line);
    if (*line)
        g_string_append_printf(script, "    %s) echo %s ;;\n", quoted_key, quoted_line);
    g_ptr_array_unref(words);
}

static GPtrArray *list_values(SettingId id)
{
    const Setting *setting = &setting_table[id];
    GPtrArray *words = strings_new();
    for (size_t i = 0; setting->choice && setting->choice(i).name; i++) {
        const Choice choice = setting->choice(i);
        g_ptr_array_add(words, choice_text(&choice, true));
    }
    if (setting->choice)
        return words;
    if (text_among(setting->argument, "FILE DIR"))
        strings_add(words, "%s", setting->argument);
    else if (inputs_takes_list(id))
        strings_add(words, "@FILE");
    else if (setting->initial)
        strings_add(words, "%s", setting->initial);
    return words;
}

static void add_settings(GString *script)
{
    GPtrArray *options = strings_new();
    GPtrArray *valued = strings_new();
    GPtrArray *assignments = strings_new();
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = &setting_table[id];
        strings_add(options, "--%s", setting->name);
        if (!setting->is_flag)
            strings_add(valued, "--%s", setting->name);
        if (setting_changes_edges(id))
            strings_add(assignments, "%s=", setting->name);
        add_case(script, "--", setting->name, list_values(id));
    }
    strings_add(options, "--help --version");
    add_case(script, "options", "", options);
    add_case(script, "valued", "", valued);
    add_case(script, "settings", "", assignments);
}

static GPtrArray *list_knob_values(const Knob *knob)
{
    GPtrArray *words = strings_new();
    g_auto(GStrv) names = g_strsplit(knob->names ? knob->names : "", " ", -1);
    for (char **name = names; *name; name++)
        strings_add(words, "%s=%s", knob->name, *name);
    if (!knob->names)
        strings_add(words, "%s=%s", knob->name, knob_text(knob, knob->initial).text);
    return words;
}

static void add_knobs(GString *script, const Demo *demo)
{
    GPtrArray *names = strings_new();
    g_autofree char *kind = g_strdup_printf("knob %s ", demo->name);
    for (const Knob *knob = demo->knobs; knob->name; knob++) {
        strings_add(names, "%s=", knob->name);
        add_case(script, kind, knob->name, list_knob_values(knob));
    }
    add_case(script, "knobs ", demo->name, names);
}

static void add_verbs(GString *script)
{
    GPtrArray *names = strings_new();
    for (const Verb *verb = verbs; verb->name; verb++) {
        strings_add(names, "%s", verb->name);
        GPtrArray *figures = strings_new();
        for (size_t i = 0; verb->takes_figure && figure_kinds[i]; i++)
            strings_add(figures, "%s", figure_kinds[i]->name);
        add_case(script, "after ", verb->name, figures);
    }
    add_case(script, "verbs", "", names);
}

bool verb_completion(char *const *arguments, Error *err)
{
    if (arguments[0] && (arguments[1] || !text_equal(arguments[0], "bash")))
        return fail_usage(err, "there is completion only for bash: source <(corrlens completion)");
    g_autoptr(GString) script = g_string_new("# Completion for " PACKAGE_STRING ", in bash.\n\n"
                                             "_corrlens_table() {\n    case $1 in\n");
    add_verbs(script);
    add_settings(script);
    for (size_t i = 0; demos[i]; i++)
        add_knobs(script, demos[i]);
    printf("%s    esac\n}\n\n%s%s", script->str, logic, entry);
    return console_flush(err);
}
