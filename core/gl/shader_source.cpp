#include "core/gl/shader_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "core/base/resources.hpp"

namespace rl::gl {
namespace {

constexpr std::string_view fileMarker = "// source ";

class IncludeExpander {
public:
    void append(const std::string& path) {
        if (std::ranges::contains(files_, path)) return;
        const size_t file = files_.size();
        files_.push_back(path);
        text_ += fmt::format("{}{} is {}\n#line 1 {}\n", fileMarker, file, path, file);

        constexpr std::string_view directive = "#include \"";
        std::istringstream lines{std::string(resources().at("shaders/" + path))};
        int number = 1;
        for (std::string line; std::getline(lines, line); ++number) {
            if (line.starts_with(directive)) {
                append(line.substr(directive.size(), line.rfind('"') - directive.size()));
                line = fmt::format("#line {} {}", number + 1, file);
            }
            text_ += line + '\n';
        }
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::vector<std::string> files_;
    std::string text_;
};

std::string macroName(std::string words) {
    for (char& letter : words) letter = std::isalnum(letter) != 0 ? static_cast<char>(std::toupper(letter)) : '_';
    return "OPT_" + words;
}

std::string optionDefines(const Option& option, const Settings& settings) {
    const std::string name = macroName(std::string(option.key));
    switch (option.type) {
        case Option::Type::boolean:
            return fmt::format("#define {} {:d}\n", name, settings.boolean(option.key));
        case Option::Type::integer:
            return fmt::format("#define {} {}\n", name, settings.integer(option.key));
        case Option::Type::number:
            return fmt::format("#define {} ({:.8e})\n", name, settings.number(option.key));
        case Option::Type::length:
            return fmt::format("#define {} ({:.8e})\n", name, settings.length(option.key));
        default:
            break;
    }
    std::string lines;
    for (const std::string_view choice : option.choices) {
        lines += fmt::format("#define {} {:d}\n", macroName(fmt::format("{}.{}", option.key, choice)),
                             settings.is(option.key, choice));
    }
    return lines;
}

}  // namespace

std::string shaderSource(std::string_view path, const Defines& defines, const Settings& settings,
                         std::string_view prelude) {
    IncludeExpander body;
    if (!prelude.empty()) body.append(std::string(prelude));
    body.append(std::string(path));

    std::string header = "#version 450 core\n";
    // Only the defines and options in use, so that changing another does not compile the shader again.
    for (const auto& [name, value] : defines) {
        if (body.text().contains(name.text())) header += fmt::format("#define {} {}\n", name.text(), value);
    }
    for (const Option& option : optionTable()) {
        if (body.text().contains(macroName(std::string(option.key)))) {
            header += optionDefines(option, settings);
        }
    }
    return header + body.text();
}

std::string explainLog(std::string_view log, std::string_view source) {
    std::string explained(log);
    std::istringstream lines{std::string(source)};
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(fileMarker)) explained += line.substr(3) + '\n';
    }
    return explained;
}

}  // namespace rl::gl
