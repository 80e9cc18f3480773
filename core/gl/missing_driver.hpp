#pragma once

#include <filesystem>
#include <string>

namespace rl {

/// Each says which GPU the kernel offers this process, and how to give EGL its driver. It is empty if there is no such
/// GPU. They look at device files and not at the PCI bus, where a container also sees cards that it was not given.
/// `root` stands for "/".

/// For when EGL has no device of NVIDIA's driver.
std::string nvidiaDriverAdvice(const std::filesystem::path& root = "/");
/// For when EGL has only software. It covers the GPUs that Mesa drives.
std::string mesaDriverAdvice(const std::filesystem::path& root = "/");

}  // namespace rl
