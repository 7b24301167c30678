#pragma once

// The little of TBB that Garrison uses, on std::thread, for the build under ThreadSanitizer. The real library hands
// work between threads in code that is not instrumented, so every task would be reported as a race, and suppressing
// those reports would hide the true ones with them.

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace tbb {

namespace this_task_arena {

inline thread_local int concurrency = 3;

inline int max_concurrency()
{
    return concurrency;
}

inline void runOnEveryThread(const std::function<void()>& work)
{
    std::vector<std::jthread> others;
    for (int i = 1; i < concurrency; ++i)
        others.emplace_back(work);
    work();
}

} // namespace this_task_arena

struct task_arena {
    int threads;

    template <typename Work>
    auto execute(Work work) const
    {
        const int before = std::exchange(this_task_arena::concurrency, threads);
        auto result = work();
        this_task_arena::concurrency = before;
        return result;
    }
};

struct simple_partitioner { };

template <typename T>
struct blocked_range {
    blocked_range(T from, T to)
        : first(from)
        , last(to)
    {
    }
    T begin() const { return first; }
    T end() const { return last; }

    T first;
    T last;
};

inline void parallel_for(int first, int last, const std::function<void(int)>& work, simple_partitioner = {})
{
    // Relaxed, so that taking an index does not order one task after another and hide a race between them.
    std::atomic<int> next = first;
    this_task_arena::runOnEveryThread([&] {
        for (int i = 0; (i = next.fetch_add(1, std::memory_order_relaxed)) < last;)
            work(i);
    });
}

inline void parallel_for(blocked_range<int> range, const std::function<void(const blocked_range<int>&)>& work)
{
    const int size = 1 + (range.last - range.first) / 8;
    parallel_for(0, (range.last - range.first + size - 1) / size, [&](int part) {
        work({range.first + part * size, std::min(range.last, range.first + (part + 1) * size)});
    });
}

template <typename T>
class enumerable_thread_specific {
public:
    T& local()
    {
        const std::scoped_lock lock(m_mutex);
        return m_values[std::this_thread::get_id()];
    }

private:
    std::mutex m_mutex;
    std::map<std::thread::id, T> m_values;
};

struct flow_control {
    bool isStopped = false;
    void stop() { isStopped = true; }
};

enum class filter_mode { parallel, serial_in_order };

template <typename Work>
struct Filter {
    Work work;
};

template <typename Before, typename Work>
Filter<std::pair<Before, Work>> operator&(Filter<Before> before, Filter<Work> next)
{
    return {{before.work, next.work}};
}

template <typename In, typename Out, typename Work>
Filter<Work> make_filter(filter_mode, Work work)
{
    return {work};
}

/// Only a parallel stage between two that are serial and in order.
template <typename First, typename Middle, typename Last>
void parallel_pipeline(std::size_t, Filter<std::pair<std::pair<First, Middle>, Last>> stages)
{
    std::mutex firstMutex;
    std::mutex lastMutex;
    std::condition_variable turnChanged;
    flow_control flow;
    int started = 0;
    int finished = 0;
    this_task_arena::runOnEveryThread([&] {
        for (;;) {
            std::unique_lock first(firstMutex);
            if (flow.isStopped)
                return;
            auto item = stages.work.first.first(flow);
            if (flow.isStopped)
                return;
            const int turn = started++;
            first.unlock();
            auto result = stages.work.first.second(std::move(item));
            std::unique_lock last(lastMutex);
            turnChanged.wait(last, [&] { return finished == turn; });
            stages.work.second(std::move(result));
            ++finished;
            turnChanged.notify_all();
        }
    });
}

} // namespace tbb
