#pragma once

#include "editor/link/LiveLink.h"
#include "link/pages/PageServer.h"

#include <QProcess>

namespace garrison {

/// Play in browser: serves the web game with the open layout, and opens it linked to the editor.
class BrowserGame : public QObject {
public:
    BrowserGame(Workbench& workbench, LiveLink& link);
    ~BrowserGame() override;

    void play();
    bool isBusy() const { return m_builder.state() != QProcess::NotRunning; }

private:
    void build();
    Result<> serve();
    void open(const std::string& runtimeFile);

    Workbench& m_workbench;
    LiveLink& m_link;
    std::unique_ptr<PageServer> m_pages;
    QProcess m_builder;
    bool m_isBuilt = false;
    bool m_opensNext = false;
};

} // namespace garrison
