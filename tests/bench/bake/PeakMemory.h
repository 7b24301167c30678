#pragma once

#include <benchmark/benchmark.h>

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace garrison::bench {

/// It is the whole process's, so it tells of one benchmark only when that is run alone.
inline void countPeakMemory([[maybe_unused]] benchmark::State& state)
{
#ifdef __linux__
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    state.counters["process_peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1024;
#endif
}

} // namespace garrison::bench
