#pragma once

#include "editor/document/Jobs.h"

#include <QObject>

#include <string>
#include <vector>

namespace garrison {

class Workbench;

/// While the open layout's mesh or an included file is missing, a banner says so and offers to find it.
class MissingFileNotice : public QObject {
public:
    explicit MissingFileNotice(Workbench& workbench);

private:
    void check();
    void post(const std::string& guess);
    void browse(const std::string& missing);
    void follow(const std::string& missing, const std::string& found);

    Workbench& m_workbench;
    std::vector<std::string> m_missing;
    Job m_search;
};

} // namespace garrison
