#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/options/declare.hpp"
#include "core/options/shader_options.hpp"

namespace rl {

std::span<const Option> optionTable() {
    static const std::vector<Option> table = [] {
        std::vector<Option> all{declare::text("method", "mirror+ssr+baked-probe",
                                              "The chain that is rendered where no --method is given.")};
        for (const auto& part :
             {declare::sceneOptions(), declare::renderOptions(), declare::postOptions(), declare::methodOptions()}) {
            all.insert(all.end(), part.begin(), part.end());
        }
        return all;
    }();
    return table;
}

const Option* findOption(std::string_view key) {
    std::string plain = lowercase(trim(key));
    std::ranges::replace(plain, '-', '_');
    const auto table = optionTable();
    const auto found = std::ranges::find(table, plain, &Option::key);
    return found == table.end() ? findShaderOption(plain) : &*found;
}

std::string allowedValues(const Option& option) {
    const std::string range =
        fmt::format("from {} to {}{}{}", option.min, option.max, option.unit.empty() ? "" : " ", option.unit);
    switch (option.type) {
        case Option::Type::boolean:
            return "true or false";
        case Option::Type::integer:
            return "a whole number " + range;
        case Option::Type::number:
            return (option.choices.empty() ? "a number " : "auto, or a number ") + range;
        case Option::Type::length:
            return "a number " + range + ", or of metres, as in 0.5m";
        case Option::Type::size:
            return "WIDTHxHEIGHT, each " + range;
        case Option::Type::choice:
            return alternatives(option.choices);
        case Option::Type::path:
            return "a path";
        case Option::Type::text:
            break;
    }
    return "text";
}

}  // namespace rl
