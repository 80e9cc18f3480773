#include "core/describe/schemas/formats.hpp"
#include "core/image/tolerance.hpp"
#include "core/options/presets.hpp"

namespace rl::schema {
namespace {

/// What to render, in a suite's case or a batch's job.
Keys renderKeys(bool lists) {
    return Keys{{"scene", lists ? oneOrList(any("string")) : any("string"), "A model or a scene file."},
                {"preset", oneOrList(choice(presetNames()))},
                {"config", oneOrList(any("string")), "Files of options."}} +
           optionKeys(lists);
}

Keys gateKeys() {
    Keys limits;
    for (const Limit& limit : limitTable()) {
        limits.push_back({std::string(limit.key), number(0, limit.largest), std::string(limit.help)});
    }
    return {{"mask", any("string"), "An image that is white where the case is compared."},
            {"tolerance", either({choice({"exact", "driver-noise"}), table(limits)})},
            {"per_device", any("boolean"), "Each model of device has its own reference."},
            {"timing", table({{"max_slowdown", number(0.01, 100), "As a fraction."},
                              {"seconds", number(0.01, 3600), "Of frames in a baseline."}})},
            {"work", table({{"max_increase", number(0, 100), "As a fraction of each count."}})}};
}

/// [defaults], and the tables called `entry`, each of which needs the key `identity`.
Json listFile(const Keys& top, const std::string& entry, const Key& identity, const Keys& shared) {
    const Key matrix{"matrix", table(renderKeys(true)), "Lists of values. Each combination is rendered."};
    Json file = table(top + Keys{{"defaults", table(shared)}, {entry, oneOrList(defined(entry))}}, {entry});
    file["definitions"][entry] = table(Keys{identity, matrix} + shared, {identity.name});
    return file;
}

}  // namespace

Json suiteFile() {
    return listFile({{"references", any("string"), "The folder of reference images."}}, "case",
                    {"name", any("string"), "The reference is REFERENCES/NAME.png."}, gateKeys() + renderKeys(false));
}

Json jobsFile() { return listFile({}, "job", {"output", any("string"), "The image to write."}, renderKeys(false)); }

}  // namespace rl::schema
