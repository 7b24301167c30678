#include "core/replay/explain/Explanation.h"
#include "core/replay/explain/Wording.h"
#include "editor/play/panels/Panel.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QScrollBar>
#include <QTextBrowser>
#include <QVBoxLayout>

#include <utility>

namespace garrison {

namespace {

QString linkedHtml(const World& world, const std::string& text)
{
    QString html;
    for (const TextPiece& piece : piecesOf(world, text)) {
        const QString escaped = toQString(piece.text).toHtmlEscaped();
        html +=
            piece.entity == kNone ? escaped : QString("<a href='#%1'>").arg(piece.entity.index()) + escaped + "</a>";
    }
    return html;
}

QString explanationHtml(const World& world, const Explanation& explanation)
{
    using enum Explanation::Tone;
    constexpr int kIndent = 11; // pixels
    constexpr int kDeepestIndent = 8;
    QString html;
    for (const Explanation::Line& line : explanation.lines) {
        const QString text = linkedHtml(world, line.text);
        if (line.tone == Headline || line.tone == Heading) {
            html += (line.tone == Headline ? "<p class='headline'>" : "<p class='heading'>") + text + "</p>";
            continue;
        }
        const char* mark = line.tone == Plain ? "<span class='plain'>•</span>"
            : line.tone == Pass               ? "<span class='pass'>✓</span>"
                                              : "<span class='fail'>✕</span>";
        html += QString("<table cellspacing='0' style='margin-left: %1px'><tr><td width='14'>%2</td><td>")
                    .arg(kIndent * std::clamp(line.depth - 1, 0, kDeepestIndent))
                    .arg(mark)
            + text + "</td></tr></table>";
    }
    return html;
}

class WhyPanel : public Panel {
public:
    explicit WhyPanel(Playback& playback)
        : Panel(playback, Dock::RightLower, "Why", 10)
        , m_text(new QTextBrowser)
    {
        const auto css = [](Colour colour) { return toQColor(colour).name(); };
        m_text->setOpenLinks(false);
        m_text->setFocusPolicy(Qt::ClickFocus);
        m_text->document()->setDocumentMargin(8);
        m_text->document()->setDefaultStyleSheet(
            QString("a { color: #9cc3ff; text-decoration: none } .headline { font-weight: bold; margin: 0 0 4px 0 }"
                    ".heading { color: %1; margin: 8px 0 2px 0 } .plain { color: %1 } .pass { color: %2 } .fail { "
                    "color: %3 }")
                .arg(css(theme::kDimText), css(theme::kGood), css(theme::kBad)));
        makeLayout<QVBoxLayout>()->addWidget(m_text);
        connect(m_text, &QTextBrowser::anchorClicked, this,
                [this](const QUrl& link) { m_playback.select(EntityId(link.fragment().toInt())); });
    }

private:
    QString refresh() override
    {
        const EntityId subject = m_playback.subject();
        if (subject == kNone)
            return "Select anything to see what it is doing or waiting for, and why.";
        Timeline& timeline = *m_playback.timeline();
        QString html = explanationHtml(timeline.world(), explain(timeline, subject));
        if (timeline.frame() < 0)
            html += "<p class='heading'>This is before the first frame. Press Space to play.</p>";
        const int scrolled = std::exchange(m_subject, subject) == subject ? m_text->verticalScrollBar()->value() : 0;
        if (std::exchange(m_html, html) != html) {
            m_text->setHtml(html);
            m_text->verticalScrollBar()->setValue(scrolled);
        }
        return {};
    }

    QTextBrowser* m_text;
    QString m_html;
    EntityId m_subject;
};

} // namespace

Panel* addWhyPanel(Playback& playback)
{
    return new WhyPanel(playback);
}

} // namespace garrison
