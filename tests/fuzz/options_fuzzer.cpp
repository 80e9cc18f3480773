#include "core/job/method_spec.hpp"
#include "tests/fuzz/fuzzer.hpp"

void rl::fuzz(std::string_view input) {
    if (input.starts_with('-')) {
        Settings().apply({parseOverride(input.substr(1), "--set")});
    } else {
        const std::string text = MethodSpec::parse(input).text();
        if (MethodSpec::parse(text).text() != text) throw std::logic_error("a spec does not read back: " + text);
    }
}
