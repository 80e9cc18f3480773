#include "core/describe/schemas/schemas.hpp"

#include "core/base/text.hpp"
#include "core/describe/schemas/formats.hpp"
#include "core/io/scene_file/tables.hpp"
#include "core/report/report.hpp"

namespace rl {
namespace {

struct SchemaMaker {
    std::string_view name;
    Json (*make)();
};

constexpr std::array<SchemaMaker, 5> schemaMakers{{{"config", [] { return schema::table(schema::optionKeys()); }},
                                                   {"scene", scene_file::schemaOfTables},
                                                   {"suite", schema::suiteFile},
                                                   {"jobs", schema::jobsFile},
                                                   {"report", schema::reportFile}}};

}  // namespace

std::vector<std::string_view> schemaNames() {
    std::vector<std::string_view> names(schemaMakers.size());
    std::ranges::transform(schemaMakers, names.begin(), &SchemaMaker::name);
    return names;
}

std::string schemaText(std::string_view name) {
    const SchemaMaker& maker = schemaMakers.at(choose("the format", name, schemaNames()));
    Json document{{"$schema", "http://json-schema.org/draft-07/schema#"},
                  {"title", "reflectlab " + std::string(maker.name)}};
    document.update(maker.make());
    return jsonText(document);
}

}  // namespace rl
