#pragma once

#include "core/regression/suite.hpp"

namespace rl {

/// A reference or a timing baseline that no case uses.
struct Orphan {
    std::filesystem::path file;  ///< Relative to the folder of references.
    std::string caseName;        ///< The name of the case that would use it.
    bool writtenBySuite = false;
};

/// Suites may share a folder of references, so a file that another suite wrote or uses is no orphan. The other suites
/// are those that the folder's files record as their writers, and those that lie beside this one.
std::vector<Orphan> findOrphans(const Suite& suite, const ProtectedInputs& inputs);

}  // namespace rl
