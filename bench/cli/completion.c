#include "bench/cli/help.h"

static void print_value_cases(FILE *out) {
    fputs("    --plugin | --frames | --output)\n"
          "        compopt -o default 2>/dev/null\n"
          "        return\n"
          "        ;;\n"
          "    --integrator) words='all",
          out);
    for (int group = 0; group < GROUP_COUNT; group++)
        fprintf(out, " %s", group_names[group]);
    for (size_t i = 0; i < catalog_count(); i++)
        fprintf(out, " %s", catalog_at(i)->method.name);
    fputs("' ;;\n", out);
    for (int id = 0; id < FLAG_COUNT; id++) {
        if (!flags[id].value || id == FLAG_PLUGIN || id == FLAG_FRAMES || id == FLAG_OUTPUT ||
            id == FLAG_INTEGRATOR)
            continue;
        fprintf(out, "    --%s) words='", flags[id].name);
        for (size_t i = 0; flags[id].choices && flags[id].choices[i]; i++)
            fprintf(out, "%s%s", i ? " " : "", flags[id].choices[i]);
        fputs("' ;;\n", out);
    }
}

static void print_command_cases(FILE *out) {
    for (size_t i = 0; commands[i]; i++) {
        fprintf(out, "    %s) words='--help", commands[i]->name);
        for (int id = 0; id < FLAG_COUNT; id++)
            if (command_takes(commands[i], id))
                fprintf(out, " --%s", flags[id].name);
        fputs("' ;;\n", out);
    }
    fputs("    esac\n    ((COMP_CWORD == 1)) && words='--help --version", out);
    for (size_t i = 0; commands[i]; i++)
        fprintf(out, " %s", commands[i]->name);
    fputs("'\n", out);
}

void completion_print(FILE *out) {
    fputs("# shellcheck shell=bash\n"
          "_jumpbench() {\n"
          "    local current=${COMP_WORDS[COMP_CWORD]} words='' listed=''\n"
          "    COMPREPLY=()\n"
          "    case ${COMP_WORDS[1]} in\n",
          out);
    print_command_cases(out);
    fputs("    case ${COMP_WORDS[COMP_CWORD - 1]} in\n", out);
    print_value_cases(out);
    fputs(
        "    esac\n"
        "    [[ $current == *,* ]] && listed=${current%,*},\n"
        "    mapfile -t COMPREPLY < <(compgen -P \"$listed\" -W \"$words\" -- \"${current##*,}\")\n"
        "}\n"
        "complete -F _jumpbench jumpbench\n",
        out);
}
