#include "editor/commands/Manual.h"

#include "editor/workbench/Resources.h"
#include "editor/workbench/Workbench.h"

#include <QDialog>
#include <QDir>
#include <QHBoxLayout>
#include <QImage>
#include <QListWidget>
#include <QMainWindow>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

namespace garrison {

namespace {

constexpr const char* kFirstPage = "editor.md";

class ManualPage : public QTextBrowser {
public:
    ManualPage()
    {
        setOpenExternalLinks(true);
        document()->setDocumentMargin(16);
    }

    QVariant loadResource(int type, const QUrl& name) override
    {
        constexpr int kWidestPicture = 740; // pixels
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return resource;
        const QImage picture = QImage::fromData(resource.toByteArray());
        return picture.width() > kWidestPicture ? picture.scaledToWidth(kWidestPicture, Qt::SmoothTransformation)
                                                : picture;
    }

protected:
    /// Qt gives Markdown's headings no anchors, so a link's fragment is matched against their text.
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override
    {
        static const QRegularExpression punctuation("[^\\w -]");
        QTextBrowser::doSetSource(name, type);
        for (QTextBlock block = document()->begin(); name.hasFragment() && block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() > 0
                && block.text().toLower().remove(punctuation).replace(' ', '-') == name.fragment()) {
                setTextCursor(QTextCursor(block));
                verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect().top());
                return;
            }
        }
    }
};

QDialog* makeManual(const QDir& folder, QWidget& parent)
{
    auto* contents = new QListWidget;
    contents->setFixedWidth(230);
    contents->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const QFileInfo& info : folder.entryInfoList({"*.md"})) {
        if (QFile file(info.filePath()); file.open(QIODevice::ReadOnly)) {
            const QString title = QString::fromUtf8(file.readLine()).section(' ', 1).trimmed();
            (new QListWidgetItem(title, contents))->setData(Qt::UserRole, info.fileName());
        }
    }
    contents->sortItems();

    auto* page = new ManualPage;
    QObject::connect(contents, &QListWidget::currentItemChanged, page, [page, folder](const QListWidgetItem* item) {
        if (const QString name = item ? item->data(Qt::UserRole).toString() : QString();
            item && name != page->source().fileName())
            page->setSource(QUrl::fromLocalFile(folder.filePath(name)));
    });
    QObject::connect(page, &QTextBrowser::sourceChanged, contents, [contents](const QUrl& source) {
        for (int row = 0; row < contents->count(); ++row) {
            if (contents->item(row)->data(Qt::UserRole) == source.fileName())
                contents->setCurrentRow(row);
        }
    });
    page->setSource(QUrl::fromLocalFile(folder.filePath(kFirstPage)));

    auto* manual = new QDialog(&parent);
    manual->setObjectName("manual");
    manual->setWindowTitle("Garrison manual");
    manual->resize(1060, 700);
    auto* row = new QHBoxLayout(manual);
    row->addWidget(contents);
    row->addWidget(page, 1);
    return manual;
}

} // namespace

void showManual(Workbench& workbench)
{
    const QString installed = QDir::cleanPath(resourcePath("../doc/garrison"));
    const QDir folder(QDir(installed).exists(kFirstPage) ? installed : QDir::cleanPath(resourcePath("../docs")));
    if (!folder.exists(kFirstPage)) {
        workbench.showError("The manual is not installed", "Its pages belong in " + installed + '.');
        return;
    }
    auto* manual = workbench.mainWindow().findChild<QDialog*>("manual");
    if (!manual)
        manual = makeManual(folder, workbench.mainWindow());
    manual->show();
    manual->raise();
    manual->activateWindow();
}

} // namespace garrison
