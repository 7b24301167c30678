#include "editor/document/Jobs.h"
#include "tests/support/Suite.h"

#include <QSemaphore>

#include <stdexcept>

namespace garrison::test {

class JobTest : public QObject {
    Q_OBJECT

private slots:
    void whatTheWorkThrowsComesBackAsAnError()
    {
        Jobs jobs;
        Job job(jobs);
        std::string heard;
        const auto hear = [&](const Result<int>& result) { heard = result ? "fine" : result.error().message; };
        job.run(
            {}, [](const Progress&) -> int { throw std::out_of_range("no such row"); }, hear);
        QTRY_VERIFY(heard.ends_with("no such row"));
        job.run(
            {}, [](const Progress&) -> Result<int> { throw std::bad_alloc(); }, hear);
        QTRY_COMPARE(heard, "There is not enough memory.");
        QVERIFY(!job.isRunning() && !jobs.isBusy());
    }

    void onlyTheLatestIsHeardOfAndThoseBetweenNeverRun()
    {
        QSemaphore gate;
        std::vector<int> ran;
        std::vector<int> heard;
        Jobs jobs;
        Job job(jobs);
        for (int number = 1; number <= 3; ++number) {
            const auto work = [&, number](const Progress& progress) {
                gate.acquire();
                ran.push_back(progress.isCancelled() ? -number : number);
                return number;
            };
            job.run({}, work, [&](const Result<int>& result) { heard.push_back(result.value()); });
        }
        gate.release(3);
        job.wait();
        QCOMPARE(ran, (std::vector{-1, 3}));
        QCoreApplication::processEvents();
        QCOMPARE(heard, std::vector{3});
    }

    void anOwnerThatIsGoneHearsNothing()
    {
        Jobs jobs;
        bool isHeard = false;
        Job(jobs).run(
            "Work", [](const Progress&) { return 1; }, [&](const Result<int>&) { isHeard = true; });
        QVERIFY(!jobs.status());
        QTRY_VERIFY(!jobs.isBusy());
        QVERIFY(!isHeard);
    }
};

GARRISON_SUITE(JobTest);

} // namespace garrison::test

#include "JobTest.moc"
