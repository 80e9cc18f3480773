#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/gl/device_info.hpp"

/// Which of EGL's devices a user or a scheduler means. Devices are given and returned by their place in EGL's list.
namespace rl {

/// "3B:00.0" and nvidia-smi's "00000000:3B:00.0" both give "0000:3b:00.0".
std::optional<std::string> parsePciAddress(std::string_view text);

/// Whether it is a PCI address, or a UUID or the start of one.
bool isCardName(std::string_view text);

/// The devices that reach the card of that name. Two drivers may each offer one. Throws DeviceError if there is none,
/// or if the start of a UUID fits two cards.
std::vector<int> devicesNamed(std::string_view name, std::span<const DeviceAddress> devices);

/// The NVIDIA devices that a value of CUDA_VISIBLE_DEVICES grants, in its order. Its numbers count in PCI order, as
/// nvidia-smi's and Slurm's do. Throws DeviceError if its first entry names a GPU that EGL does not have.
std::vector<int> devicesGranted(std::string_view variable, std::span<const DeviceAddress> devices);

/// Whether such a value grants no GPU at all, as "", "-1" and Slurm's "NoDevFiles" do.
bool grantsNoGpu(std::string_view variable);

}  // namespace rl
