#include "editor/workbench/JobStatus.h"

#include "editor/document/Jobs.h"
#include "editor/workbench/Theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

namespace garrison {

QWidget* makeJobStatus(Jobs& jobs)
{
    auto* status = new QWidget;
    status->setObjectName("job");
    QLabel* label = makeHintLabel();
    label->setWordWrap(false);
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setFixedSize(140, 6);
    auto* row = new QHBoxLayout(status);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(label);
    row->addWidget(bar);
    row->addWidget(makeIconButton("close", "Cancel", [&jobs] { jobs.cancel(); }));
    status->hide();

    auto* timer = new QTimer(status);
    timer->setInterval(200);
    QObject::connect(timer, &QTimer::timeout, status, [&jobs, status, label, bar] {
        const auto job = jobs.status();
        status->setVisible(job.has_value());
        if (job) {
            label->setText(job->stage.isEmpty() ? job->title : job->stage);
            bar->setValue(qRound(job->fraction * 100));
        }
    });
    QObject::connect(&jobs, &Jobs::busyChanged, status, [&jobs, status, timer] {
        if (!jobs.status()) {
            timer->stop();
            status->hide();
        } else if (!timer->isActive()) {
            timer->start();
        }
    });
    return status;
}

} // namespace garrison
