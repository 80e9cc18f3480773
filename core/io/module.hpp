#pragma once

#include <string_view>

namespace rl {

/// Loads one of the program's modules and finds its one export. A library that brings many others is kept in a module,
/// so that only the runs that use it wait for them. Throws InputError, which says that `purpose` needs it.
void* moduleExport(const char* file, const char* symbol, std::string_view purpose);

}  // namespace rl
