#include "editor/document/Jobs.h"

#include "viewport/QtTypes.h"

#include <QSemaphore>

#include <algorithm>
#include <mutex>
#include <utility>

namespace garrison {

struct Jobs::Task {
    const Job* owner = nullptr; ///< Only compared: it may be gone.
    std::function<void(const Progress&)> work; ///< Null once it has started.
    std::function<void(const Error&)> done; ///< Null once it is dropped or has been called.
    Error thrown;
    QSemaphore ended;

    std::mutex mutex; ///< For the stage and fraction.
    Status status;
    Progress progress{[this](std::string_view stage, double fraction) {
        const std::scoped_lock lock(mutex);
        status.stage = toQString(stage);
        status.fraction = fraction;
    }};

    bool isShown() const { return done && !status.title.isEmpty(); }
};

/// What `work` threw, if anything. An exception that left a pool's thread would end the program.
static Error exceptionOf(const std::function<void(const Progress&)>& work, const Progress& progress)
{
    try {
        work(progress);
        return {};
    } catch (const std::bad_alloc&) {
        return {"There is not enough memory.", {}};
    } catch (const std::exception& error) {
        return {fmt::format("Garrison met a fault of its own: {}", error.what()), {}};
    } catch (...) {
        return {"Garrison met a fault of its own.", {}};
    }
}

Jobs::Jobs()
{
    // A long report must not hold up the rebuild that an edit needs.
    m_pool.setMaxThreadCount(std::max(8, m_pool.maxThreadCount()));
}

Jobs::~Jobs()
{
    for (const auto& task : m_tasks)
        task->progress.cancel();
    m_pool.waitForDone();
}

void Jobs::startWhatMay()
{
    std::erase_if(m_tasks, [](const auto& task) { return task->work && !task->done; });
    for (const auto& task : m_tasks) {
        // One at a time for each owner, or work that is slow to notice a cancel would pile up.
        if (!task->work || *std::ranges::find(m_tasks, task->owner, &Task::owner) != task)
            continue;
        m_pool.start([this, task, work = std::exchange(task->work, nullptr)] {
            task->thrown = exceptionOf(work, task->progress);
            task->ended.release();
            QMetaObject::invokeMethod(
                this, [this, task] { finish(task); }, Qt::QueuedConnection);
        });
    }
    emit busyChanged();
}

void Jobs::finish(const std::shared_ptr<Task>& task)
{
    // Job::wait() may have come first.
    if (std::erase(m_tasks, task) == 0)
        return;
    startWhatMay();
    if (const auto done = std::exchange(task->done, nullptr))
        done(task->thrown);
}

std::optional<Jobs::Status> Jobs::status() const
{
    for (auto task = m_tasks.rbegin(); task != m_tasks.rend(); ++task) {
        const std::scoped_lock lock((*task)->mutex);
        if ((*task)->isShown())
            return (*task)->status;
    }
    return std::nullopt;
}

void Jobs::cancel()
{
    for (const auto& task : m_tasks) {
        if (task->isShown())
            task->progress.cancel();
    }
}

void Job::start(const QString& title, std::function<void(const Progress&)> work, std::function<void(const Error&)> done)
{
    drop();
    m_task = std::make_shared<Jobs::Task>();
    m_task->owner = this;
    m_task->work = std::move(work);
    m_task->done = std::move(done);
    m_task->status.title = title;
    m_jobs.m_tasks.push_back(m_task);
    m_jobs.startWhatMay();
}

bool Job::isRunning() const
{
    return m_task && m_task->done;
}

void Job::drop()
{
    if (!isRunning())
        return;
    m_task->progress.cancel();
    m_task->done = nullptr;
}

void Job::wait()
{
    for (;;) {
        const auto first = std::ranges::find(m_jobs.m_tasks, this, &Jobs::Task::owner);
        if (first == m_jobs.m_tasks.end())
            return;
        const std::shared_ptr<Jobs::Task> task = *first;
        task->ended.acquire();
        m_jobs.finish(task);
    }
}

} // namespace garrison
