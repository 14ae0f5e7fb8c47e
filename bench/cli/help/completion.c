#include "bench/cli/help/help.h"
#include "bench/present/figures/figures.h"

static void print_value_cases(FILE *out, const struct catalog *catalog) {
    fputs("    --integrator | show) words='all", out);
    for (int group = 0; group < GROUP_COUNT; group++)
        fprintf(out, " %s", catalog_group_names[group]);
    for (size_t i = 0; i < catalog->count; i++)
        fprintf(out, " %s", catalog->items[i].method.name);
    fputs("' ;;\n    plot) words+='", out);
    for (const struct figure_maker *maker = figures_makers; maker->name; maker++)
        fprintf(out, " %s", maker->name);
    fputs("' ;;\n", out);
    for (enum flag_id id = 0; id < FLAG_COUNT; id++) {
        struct flag flag = flags_get(id);
        if (flag.is_file)
            fprintf(out, "    --%s) compopt -o default 2>/dev/null; return ;;\n", flag.name);
        if (!flag.symbol || flag.is_file || id == FLAG_INTEGRATOR)
            continue;
        fprintf(out, "    --%s) words='", flag.name);
        for (size_t i = 0; flag.choices && flag.choices[i]; i++)
            fprintf(out, "%s%s", i ? " " : "", flag.choices[i]);
        fputs("' ;;\n", out);
    }
}

static void print_command_cases(FILE *out) {
    for (size_t i = 0; commands[i]; i++) {
        fprintf(out, "    %s) words='--help", commands[i]->name);
        for (enum flag_id id = 0; id < FLAG_COUNT; id++)
            if (command_takes(commands[i], id))
                fprintf(out, " --%s", flags_get(id).name);
        fputs("' ;;\n", out);
    }
    fputs("    esac\n    ((COMP_CWORD == 1)) && words='--help --version", out);
    for (size_t i = 0; commands[i]; i++)
        fprintf(out, " %s", commands[i]->name);
    fputs("'\n", out);
}

void completion_print(FILE *out, const struct catalog *catalog) {
    fputs("# shellcheck shell=bash\n"
          "_jumpbench() {\n"
          "    local current=${COMP_WORDS[COMP_CWORD]} words='' listed=''\n"
          "    COMPREPLY=()\n"
          "    case ${COMP_WORDS[1]} in\n",
          out);
    print_command_cases(out);
    fputs("    case ${COMP_WORDS[COMP_CWORD - 1]} in\n", out);
    print_value_cases(out, catalog);
    fputs(
        "    esac\n"
        "    [[ $current == *,* ]] && listed=${current%,*},\n"
        "    mapfile -t COMPREPLY < <(compgen -P \"$listed\" -W \"$words\" -- \"${current##*,}\")\n"
        "}\n"
        "complete -F _jumpbench jumpbench\n",
        out);
}
