#pragma once

// A state as bytes, for the same release and the same world only. The bytes are the same on every platform.

#include "core/ai/State.h"

namespace garrison {

/// Differs between releases, and between any two worlds whose states index things differently. The world must be a
/// layout's own, not a Roster's.
std::uint64_t fingerprintOf(const World& world);

/// Gives the size needed, and writes only if it fits.
std::size_t writeSave(const State& state, std::uint64_t fingerprint, std::span<std::byte> buffer);
std::vector<std::byte> saveOf(const State& state, std::uint64_t fingerprint);
/// The hash of the state in a save that writeSave() wrote or readSave() took.
std::uint64_t hashInSave(std::span<const std::byte> bytes);

/// Uses the memory that `state` has, and leaves nonsense in it on failure. The checksum finds damage, but not forgery.
Result<> readSave(std::span<const std::byte> bytes, std::uint64_t fingerprint, State& state);

} // namespace garrison
