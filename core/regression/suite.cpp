#include "core/regression/suite.hpp"

#include <algorithm>
#include <set>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/batch/job_table.hpp"

namespace rl {
namespace {

void readTolerance(const TomlValue& table, Tolerance& tolerance) {
    if (table.isText()) {
        tolerance = table.choice({"exact", "driver-noise"}) == 0 ? exactTolerance() : driverNoiseTolerance();
        return;
    }
    for (const Limit& limit : limitTable()) {
        if (const auto bound = table.find(limit.key)) tolerance[limit.key] = bound->number(0, limit.largest);
    }
}

/// The keys that say how a case is judged. [defaults] may hold them too.
Case withGate(Case item, const TomlValue& table, ProtectedInputs& inputs) {
    if (const auto mask = table.find("mask")) {
        item.mask = mask->path();
        inputs.add(item.mask);
    }
    if (const auto tolerance = table.find("tolerance")) readTolerance(*tolerance, item.tolerance);
    if (const auto perDevice = table.find("per_device")) item.perDevice = perDevice->boolean();
    if (const auto timing = table.find("timing")) {
        if (const auto value = timing->find("max_slowdown")) item.timing.maxSlowdown = value->number(0.01F, 100);
        if (const auto value = timing->find("seconds")) item.timing.seconds = value->number(0.01F, 3600);
    }
    if (const auto work = table.find("work")) {
        if (const auto value = work->find("max_increase")) item.maxWorkIncrease = value->number(0, 100);
    }
    return item;
}

void checkCaseName(const std::string& name, const TomlValue& source) {
    constexpr size_t longestPart = 180;  // Leaves room for a device's name in the file's.
    const auto reserved = [](unsigned char letter) {
        return letter < ' ' || std::string_view("\\@*?[").contains(static_cast<char>(letter));
    };
    const auto badPart = [](const std::string& part) {
        return part.empty() || part[0] == '.' || part.size() > longestPart;
    };
    if (name.empty() || std::ranges::any_of(name, reserved) || std::ranges::any_of(split(name, '/'), badPart)) {
        source.fail(
            fmt::format("'{}' cannot name a case. Each part between slashes has 1 to {} bytes, does not start "
                        "with a dot, and has none of \\ @ * ? [",
                        name, longestPart));
    }
}

}  // namespace

Suite readSuite(const std::filesystem::path& file, const OptionLayers& commandLine, ProtectedInputs& inputs) {
    inputs.add(file);
    const TomlValue document = TomlValue::read(file);
    const auto references = document.find("references");
    Suite suite{file, references ? references->path() : file.parent_path() / "reference_images"};

    Case defaults;
    if (const auto table = document.find("defaults")) {
        defaults = withGate(defaults, *table, inputs);
        defaults.request = readDefaults(*table, inputs);
    }
    std::set<std::string> taken;
    for (const TomlValue& table : document.list("case")) {
        const TomlValue name = table.at("name");
        Case item = withGate(defaults, table, inputs);
        for (Variant& variant : readVariants(table, defaults.request, commandLine, inputs)) {
            item.name = variant.expand(name.text(), name);
            checkCaseName(item.name, name);
            if (!taken.insert(lowercase(item.name)).second)
                name.fail(fmt::format("two cases are named '{}'.", item.name));
            item.request = std::move(variant.request);
            suite.cases.push_back(item);
        }
    }
    document.rejectUnread();
    if (suite.cases.empty()) throw InputError("{} has no [[case]], so it would check nothing.", file.string());
    return suite;
}

}  // namespace rl
