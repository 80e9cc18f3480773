#include "core/describe/option_pages.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/options/presets.hpp"
#include "core/reflections/catalog.hpp"
#include "core/report/table.hpp"

namespace rl {
namespace {

constexpr std::string_view optionsIntroduction = R"(# Options

<!-- Made by `build/reflectlab options --markdown > docs/options.md`. Edit the declarations, not this page. -->

An option is set, in rising precedence, by its default, `--preset NAME`, the scene file, `--config FILE.toml`,
`--set KEY=VALUE`, and the method itself (`-m ssr:backfaces=off`). A value out of range is refused, never clamped.
A config file is a table of options. A relative path in it is taken from its folder.

```toml
method = "ssr+baked-probe"
size = "1280x720"

[ssr]
backfaces = "depth"
```
)";

struct OptionSection {
    std::string title;
    Table table;
};

std::vector<OptionSection> optionSections() {
    std::vector<OptionSection> sections{{"Methods", {{"Method", "What it does"}}},
                                        {"Presets", {{"Preset", "What it is for"}}}};
    for (const MethodInfo& method : methodCatalog()) {
        sections[0].table.rows.push_back({std::string(method.name), std::string(method.summary)});
    }
    for (const Preset& preset : presets()) {
        sections[1].table.rows.push_back({std::string(preset.name), std::string(preset.summary)});
    }
    for (const Option& option : optionTable()) {
        const size_t dot = option.key.find('.');
        const std::string title = dot == std::string_view::npos ? "General" : std::string(option.key.substr(0, dot));
        auto section = std::ranges::find(sections, title, &OptionSection::title);
        if (section == sections.end()) {
            section = sections.insert(section, {title, {{"Option", "Default", "Allowed", "Meaning"}}});
        }
        section->table.rows.push_back(
            {std::string(option.key), std::string(option.fallback), allowedValues(option), std::string(option.help)});
    }
    return sections;
}

std::string listingLine(const std::vector<std::string>& row) {
    if (row.size() == 2) return fmt::format("  {:16}{}\n", row[0], row[1]);
    return fmt::format("  {} = {}  ({})\n      {}\n", row[0], row[1].empty() ? "\"\"" : row[1], row[2], row[3]);
}

}  // namespace

std::string optionListing(std::string_view filter) {
    const auto matches = [word = lowercase(filter)](std::string_view name) { return lowercase(name).contains(word); };
    std::string listing;
    for (const OptionSection& section : optionSections()) {
        std::string lines;
        for (const auto& row : section.table.rows) {
            if (matches(section.title) || matches(row[0])) lines += listingLine(row);
        }
        if (!lines.empty()) listing += fmt::format("{}{}\n{}", listing.empty() ? "" : "\n", section.title, lines);
    }
    if (listing.empty()) throw InputError("no method, preset or option has '{}' in its name.", filter);
    return listing;
}

std::string optionsMarkdown() {
    std::string page(optionsIntroduction);
    for (const OptionSection& section : optionSections()) {
        page += fmt::format("\n## {}\n\n{}", section.title, section.table.markdown());
    }
    return page;
}

}  // namespace rl
