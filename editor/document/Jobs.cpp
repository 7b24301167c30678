#include "editor/document/Jobs.h"

#include "viewport/QtTypes.h"

#include <QPointer>

#include <mutex>
#include <utility>

namespace garrison {

struct Jobs::Job {
    std::mutex mutex;
    Status status;
    Progress progress{[this](std::string_view stage, double fraction) {
        const std::scoped_lock lock(mutex);
        status.stage = toQString(stage);
        status.fraction = fraction;
    }};
    QPointer<QObject> context;
    std::function<void()> done;
};

Jobs::Jobs()
{
    // A long report must not hold up the rebuild that an edit needs.
    m_pool.setMaxThreadCount(std::max(8, m_pool.maxThreadCount()));
}

Jobs::~Jobs()
{
    for (const auto& job : m_running)
        job->progress.cancel();
    m_pool.waitForDone();
}

std::shared_ptr<Progress> Jobs::start(const QString& title, QObject* context, std::function<void(const Progress&)> work,
                                      std::function<void()> done)
{
    const auto job = std::make_shared<Job>();
    job->status.title = title;
    job->context = context;
    job->done = std::move(done);
    m_running.push_back(job);
    m_pool.start([this, job, work = std::move(work)] {
        work(job->progress);
        const auto finish = [this, job] {
            std::erase(m_running, job);
            // The caller may keep the progress, which must not keep the result alive.
            if (const auto report = std::exchange(job->done, nullptr); job->context)
                report();
            emit busyChanged();
        };
        QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
    });
    emit busyChanged();
    return {job, &job->progress};
}

std::optional<Jobs::Status> Jobs::status() const
{
    for (auto job = m_running.rbegin(); job != m_running.rend(); ++job) {
        const std::scoped_lock lock((*job)->mutex);
        if (!(*job)->status.title.isEmpty())
            return (*job)->status;
    }
    return std::nullopt;
}

void Jobs::cancel()
{
    for (const auto& job : m_running) {
        if (!job->status.title.isEmpty())
            job->progress.cancel();
    }
}

} // namespace garrison
