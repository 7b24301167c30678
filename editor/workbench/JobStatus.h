#pragma once

class QWidget;

namespace garrison {

class Jobs;

/// A progress bar with a cancel button, which shows only while a job takes long enough to notice.
QWidget* makeJobStatus(Jobs& jobs);

} // namespace garrison
