#pragma once

#include "core/base/Progress.h"

#include <QObject>
#include <QThreadPool>

#include <memory>
#include <optional>

namespace garrison {

/// Runs work off the UI thread. The status bar shows the jobs that have a title, with a button that cancels them.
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

    /// Calls `work(const Progress&)` on another thread, so it must own or share all that it reads. Then calls
    /// `done` with its result on the UI thread, cancelled or not, unless `context` is gone.
    template <typename Work, typename Done>
    std::shared_ptr<Progress> run(const QString& title, QObject* context, Work work, Done done)
    {
        auto result = std::make_shared<std::optional<std::invoke_result_t<Work&, const Progress&>>>();
        return start(
            title, context,
            [result, work = std::move(work)](const Progress& progress) mutable { result->emplace(work(progress)); },
            [result, done = std::move(done)]() mutable { done(std::move(**result)); });
    }

    bool isBusy() const { return !m_running.empty(); }
    /// Of the newest job that has a title.
    std::optional<Status> status() const;
    /// Cancels the jobs that have a title.
    void cancel();

signals:
    void busyChanged();

private:
    struct Job;

    std::shared_ptr<Progress> start(const QString& title, QObject* context, std::function<void(const Progress&)> work,
                                    std::function<void()> done);

    std::vector<std::shared_ptr<Job>> m_running;
    QThreadPool m_pool;
};

} // namespace garrison
