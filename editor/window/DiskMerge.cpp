#include "editor/window/DiskMerge.h"

#include "core/files/DefinitionFiles.h"
#include "core/files/Files.h"
#include "core/store/Store.h"
#include "viewport/QtTypes.h"

namespace garrison {

namespace {

class SwapBase : public QUndoCommand {
public:
    SwapBase(DiskWatcher& watcher, QByteArray base)
        : m_watcher(watcher)
        , m_before(watcher.base())
        , m_after(std::move(base))
    {
    }

    void undo() override { m_watcher.setBase(m_before); }
    void redo() override { m_watcher.setBase(m_after); }

private:
    DiskWatcher& m_watcher;
    QByteArray m_before;
    QByteArray m_after;
};

} // namespace

Result<DiskMerge> DiskMerge::prepare(const Document& document, const DiskWatcher& watcher)
{
    if (watcher.base().isEmpty())
        return fail("the version that your edits started from was not kept");
    const std::string path = document.path().toStdString();
    DiskMerge merge;
    // The bytes are read first, so that a change made meanwhile still shows as one.
    merge.m_theirBytes = DiskWatcher::bytesOf(document.path());
    return loadLayout(path).and_then([&](const Layout& theirs) {
        return decodeLayout(watcher.base().toStdString(), folderOf(path))
            .and_then(
                [&](const Layout& base) { return mergeLayouts(base, document.whole(), theirs, {.ours = "yours"}); })
            .map([&](MergeResult merged) {
                readIncludes(merged.layout);
                merge.m_merged = std::move(merged);
                return std::move(merge);
            });
    });
}

QString DiskMerge::summary() const
{
    constexpr int kMostLines = 8;
    constexpr int kLongestLine = 160;
    if (isClean())
        return "A merge keeps their changes and yours. None of them conflict.";
    QStringList lines;
    for (const MergeConflict& conflict : m_merged.conflicts)
        lines << toQString(conflict.text());
    for (const auto& [wanted, given] : m_merged.renamed)
        lines << toQString(fmt::format(R"(You both used the name "{}", so theirs becomes "{}")", wanted, given));
    QString text = "A merge keeps their changes and yours, except that:";
    for (const QString& line : lines.mid(0, kMostLines))
        text += "\n• " + (line.size() > kLongestLine ? line.left(kLongestLine) + "…" : line);
    return lines.size() > kMostLines ? text + QString("\n…and %1 more.").arg(lines.size() - kMostLines) : text;
}

void DiskMerge::take(Document& document, DiskWatcher& watcher) const
{
    document.history().beginMacro("Merge their changes");
    document.editWhole({}, [this](Layout& layout) { layout = m_merged.layout; });
    document.history().push(new SwapBase(watcher, m_theirBytes));
    document.history().endMacro();
}

} // namespace garrison
