#include "core/batch/job_list.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/batch/job_table.hpp"
#include "core/io/files.hpp"
#include "core/report/report.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

std::vector<BatchJob> jobsOf(const TomlValue& table, const SceneRequest& defaults, const fs::path& listFolder,
                             const JobListContext& context, ProtectedInputs& inputs) {
    const TomlValue output = table.at("output");
    const fs::path pattern = output.text();
    const fs::path& confinement = context.outputFolder;
    std::vector<BatchJob> jobs;
    for (Variant& variant : readVariants(table, defaults, context.commandLine, inputs)) {
        const std::string name =
            variant.expand(fs::path(pattern).replace_extension().string(), output) + pattern.extension().string();
        const fs::path file = (confinement.empty() ? listFolder : confinement) / name;
        if (!confinement.empty() && !isWithin(file, confinement)) {
            output.fail(fmt::format("{} is outside the output folder {}.", name, confinement.string()));
        }
        jobs.push_back({name, file, std::move(variant.request)});
    }
    return jobs;
}

template <class Read>
void addJobs(std::vector<BatchJob>& jobs, const std::string& place, Read read) {
    try {
        std::ranges::move(read(), std::back_inserter(jobs));
    } catch (const InputError& error) {
        // A line of JSON is converted to TOML to be read, so a column in the message would not match the user's text.
        std::string message = error.what();
        if (message.starts_with(place + ":")) message.erase(0, message.find(": ", place.size()) + 2);
        jobs.push_back({.name = place, .error = message});
    } catch (const Json::exception& error) {
        jobs.push_back({.name = place, .error = fmt::format("the line is not JSON: {}", error.what())});
    }
}

/// Converts JSON to TOML. The two spell strings, numbers and booleans alike. A null member is left out.
std::string tomlOf(const Json& json, int depth = 0) {
    if (!json.is_structured()) return json.dump();
    if (depth > 8) throw InputError("the line is nested too deeply to be a job.");
    std::vector<std::string> parts;
    for (const auto& member : json.items()) {
        if (member.value().is_null()) continue;
        parts.push_back((json.is_object() ? Json(member.key()).dump() + "=" : "") + tomlOf(member.value(), depth + 1));
    }
    if (json.is_array()) return fmt::format("[{}]", fmt::join(parts, ","));
    return depth == 0 ? fmt::format("{}", fmt::join(parts, "\n")) : fmt::format("{{{}}}", fmt::join(parts, ","));
}

}  // namespace

std::vector<BatchJob> readJobFile(const fs::path& file, const JobListContext& context, ProtectedInputs& inputs) {
    inputs.add(file);
    const TomlValue document = TomlValue::read(file);
    const auto defaultsTable = document.find("defaults");
    const SceneRequest defaults = defaultsTable ? readDefaults(*defaultsTable, inputs) : SceneRequest();
    const std::vector<TomlValue> tables = document.list("job");
    for (const auto& [key, value] : document.entries()) {
        value.fail(fmt::format("unknown key '{}'. A job list has [defaults] and [[job]].", key));
    }
    std::vector<BatchJob> jobs;
    for (const TomlValue& table : tables) {
        addJobs(jobs, table.where(), [&] { return jobsOf(table, defaults, file.parent_path(), context, inputs); });
    }
    return jobs;
}

std::vector<BatchJob> readJobLines(std::istream& lines, const fs::path& name, const JobListContext& context,
                                   ProtectedInputs& inputs) {
    std::vector<BatchJob> jobs;
    size_t number = 0;
    for (std::string line; std::getline(lines, line);) {
        const std::string place = fmt::format("{} line {}", name.string(), ++number);
        if (trim(line).empty()) continue;
        addJobs(jobs, place, [&] {
            const Json json = Json::parse(line);
            if (!json.is_object()) throw InputError("a job is a JSON object, on a line of its own.");
            return jobsOf(TomlValue::parse(tomlOf(json), place), {}, name.parent_path(), context, inputs);
        });
    }
    return jobs;
}

}  // namespace rl
