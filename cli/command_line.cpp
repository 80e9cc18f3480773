#include "cli/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/base/text.hpp"
#include "core/io/files.hpp"

namespace rl::cli {
namespace {

CLI::Option* addOption(CLI::App& app, const CommandLine::Argument& argument, const CommandLine::Setter& setter) {
    const auto take = [setter, names = argument.names](const CLI::results_t& values) {
        for (const std::string& value : values) {
            // An unset shell variable must not quietly mean "no output" or "the default".
            if (value.empty()) throw InputError("{} was given an empty value.", names);
            setter(value);
        }
        return true;
    };
    CLI::Option* option = app.add_option(argument.names, take, argument.help);
    return option->type_name(argument.valueName)->required(argument.required);
}

}  // namespace

CommandLine::CommandLine(const std::string& name, const std::string& summary, std::vector<std::string> words)
    : app_(std::make_unique<CLI::App>(summary, "reflectlab " + name)), words_(std::move(words)) {
    app_->allow_extras();
    app_->get_formatter()->column_width(32);
    app_->get_formatter()->label("REQUIRED", "(required)");
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& names, const std::string& help, bool& target) {
    usage_.arguments.push_back({{names, "", help}});
    app_->add_flag(names, target, help);
}

void CommandLine::once(const Argument& argument, const Setter& setter) {
    usage_.arguments.push_back({argument});
    addOption(*app_, argument, setter)->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void CommandLine::repeated(const Argument& argument, const Setter& setter) {
    usage_.arguments.push_back({argument, true});
    CLI::Option* option = addOption(*app_, argument, setter)->expected(1, -1)->take_all();
    option->allow_extra_args(option->get_positional());
}

void CommandLine::report(const std::string& help, std::filesystem::path& target) {
    once(
        {"--report", "FILE", help + ". With -, it alone goes to standard output"},
        [&target](const std::string& value) { target = value == "-" ? standardOutput : std::filesystem::path(value); });
}

void CommandLine::example(const std::string& command) {
    usage_.examples.push_back(command);
    const std::string before = app_->get_footer();
    app_->footer((before.empty() ? "Examples:" : before) + "\n  " + command);
}

double CommandLine::checkedNumber(const Argument& argument, const std::string& value, double min, double max,
                                  bool whole) {
    const auto number = parseNumber(value);
    if (number && *number >= min && *number <= max && (!whole || parseWholeNumber(value, min, max))) return *number;
    throw InputError("{} must be a {}number from {} to {}, not '{}'.", argument.names, whole ? "whole " : "", min, max,
                     value);
}

void CommandLine::rejectExtras() const {
    std::vector<std::string> flags;
    for (const CLI::Option* option : std::as_const(*app_).get_options()) {
        for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
    }
    for (const std::string& extra : app_->remaining()) {
        if (extra == "--") continue;
        throw InputError("unexpected argument '{}'.{} See `{} --help`.", extra,
                         suggestion(extra, std::vector<std::string_view>(flags.begin(), flags.end())),
                         app_->get_name());
    }
}

void CommandLine::parse() {
    const auto addLevel = [this](const std::string& names, const std::string& help, log::Level level) {
        usage_.arguments.push_back({{names, "", help}});
        app_->add_flag_callback(names, [level] { log::setLevel(level); }, help);
    };
    addLevel("-q,--quiet", "Log errors only", log::Level::error);
    addLevel("-v,--verbose", "Log details too", log::Level::debug);
    usage_.arguments.push_back({{"-h,--help", "", app_->get_help_ptr()->get_description()}});
    try {
        app_->parse(std::vector<std::string>(words_.rbegin(), words_.rend()));
    } catch (const CLI::CallForHelp&) {
        throw HelpWanted{app_->help()};
    } catch (const CLI::ParseError& error) {
        rejectExtras();
        throw InputError("{}. See `{} --help`.", error.what(), app_->get_name());
    }
    rejectExtras();
}

std::string CommandLine::asTyped(const std::vector<std::string>& leftOut) const {
    std::string command = app_->get_name();
    for (auto word = words_.begin(); word != words_.end(); ++word) {
        const std::string name = word->substr(0, word->starts_with("--") ? word->find('=') : 2);
        const CLI::Option* option = name.starts_with('-') ? app_->get_option_no_throw(name) : nullptr;
        std::string spelled = shellQuote(*word);
        const bool valueFollows = option != nullptr && option->get_items_expected_max() > 0 && name == *word;
        if (valueFollows && word + 1 != words_.end()) spelled += ' ' + shellQuote(*++word);
        const auto names = [&](const std::string& other) { return option != nullptr && option->check_name(other); };
        if (std::ranges::none_of(leftOut, names)) command += ' ' + spelled;
    }
    return command;
}

}  // namespace rl::cli
