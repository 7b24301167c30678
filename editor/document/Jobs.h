#pragma once

#include "core/base/Progress.h"

#include <QObject>
#include <QThreadPool>

#include <memory>
#include <optional>

namespace garrison {

class Job;

/// The threads on which each Job runs. The status bar shows the work that has a title, with a button that cancels it.
class Jobs : public QObject {
    Q_OBJECT

public:
    struct Status {
        QString title;
        QString stage;
        double fraction = 0;
    };

    Jobs();
    ~Jobs() override;

    bool isBusy() const { return !m_tasks.empty(); }
    /// Of the newest work that has a title.
    std::optional<Status> status() const;
    /// Cancels the work that has a title. Its owners still get what it returns.
    void cancel();

signals:
    void busyChanged();

private:
    friend class Job;
    struct Task;

    void startWhatMay();
    void finish(const std::shared_ptr<Task>& task);

    std::vector<std::shared_ptr<Task>> m_tasks; ///< Oldest first.
    QThreadPool m_pool;
};

/// A place for one piece of work off the UI thread. Its owner hears only of the latest that it asked for, and of none
/// once this is gone.
class Job {
public:
    explicit Job(Jobs& jobs)
        : m_jobs(jobs)
    {
    }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { drop(); }

    /// Drops the work before, and once that has ended calls `work(const Progress&)` on another thread, so it must own
    /// or share all that it reads. It may return a T or a Result<T>. `done` then gets a Result<T> on the UI thread,
    /// which is an error if the work threw.
    template <typename Work, typename Done>
    void run(const QString& title, Work work, Done done)
    {
        using Outcome = decltype(asResult(work(std::declval<const Progress&>())));
        const auto outcome = std::make_shared<std::optional<Outcome>>();
        start(
            title, [outcome, work = std::move(work)](const Progress& progress) { outcome->emplace(work(progress)); },
            [outcome, done = std::move(done)](const Error& thrown) {
                done(*outcome ? std::move(**outcome) : Outcome(fail(thrown)));
            });
    }

    /// Whether a `done` is still to be called.
    bool isRunning() const;
    /// Cancels the work, and forgets its `done`.
    void drop();
    /// Blocks until the work has ended, dropped or not, and calls its `done` before returning.
    void wait();

private:
    template <typename T>
    static Result<T> asResult(T);
    template <typename T>
    static Result<T> asResult(Result<T>);

    void start(const QString& title, std::function<void(const Progress&)> work,
               std::function<void(const Error& thrown)> done);

    Jobs& m_jobs;
    std::shared_ptr<Jobs::Task> m_task; ///< The latest.
};

} // namespace garrison
