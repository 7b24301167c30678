#include "editor/export/PullDialog.h"

#include "core/files/Files.h"
#include "editor/export/ExportTargets.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

namespace {

QString shownValue(const std::string& text)
{
    const Json value = text.empty() ? Json() : Json::parse(text);
    if (value.is_null())
        return "unset";
    if (value.is_string())
        return toQString(value.get<std::string>()).simplified();
    if (!value.is_array() || value.empty() || !std::ranges::all_of(value, &Json::is_primitive))
        return toQString(text);
    QStringList items;
    for (const Json& item : value)
        items << shownValue(item.dump());
    return items.join(", ");
}

QString countOf(std::size_t count, const QString& noun)
{
    return QString("%1 %2%3").arg(count).arg(noun, count == 1 ? "" : "s");
}

QString summaryOf(const PullOffer& offer)
{
    const Pull& pull = *offer.pull;
    if (pull.changes.empty() && pull.conflicts.empty())
        return offer.hasEdits ? "Its edits change nothing in the layout." : "Nothing there has been edited.";
    QString text = countOf(pull.changes.size(), "change");
    if (!pull.variant.empty())
        text += " to the variant " + toQString(pull.variant);
    if (!pull.conflicts.empty())
        text += ", and " + countOf(pull.conflicts.size(), "conflict") + " in which the layout keeps what it has";
    return text + ". One undo takes the pull back.";
}

} // namespace

PullDialog::PullDialog(std::vector<PullOffer> offers, QWidget* parent)
    : QDialog(parent)
    , m_offers(std::move(offers))
    , m_source(new QComboBox)
    , m_summary(makeHintLabel())
    , m_changes(new QTreeWidget)
    , m_notes(makeHintLabel())
{
    setWindowTitle("Pull edits");
    m_source->setObjectName("source");
    m_source->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const PullOffer& offer : m_offers) {
        const std::string folder = exportFolderOf(offer.source.folder);
        const std::string relative = relativePath(folder, exportBaseOf(offer.source.layoutPath));
        m_source->addItem(toQString(fmt::format("{} in {}{}", offer.source.format->title,
                                                relative.size() < folder.size() ? relative : folder,
                                                offer.hasEdits ? " (edited)" : "")));
    }
    if (const auto edited = std::ranges::find_if(m_offers, &PullOffer::hasEdits); edited != m_offers.end())
        m_source->setCurrentIndex(static_cast<int>(edited - m_offers.begin()));
    auto* browse = new QPushButton("Other folder…");
    browse->setObjectName("browse");
    browse->setAutoDefault(false);

    m_summary->setObjectName("summary");
    m_summary->setProperty("role", "notice");
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_notes->setObjectName("notes");
    m_changes->setHeaderLabels({"What", "Change", "From", "To"});
    m_changes->setRootIsDecorated(false);
    m_changes->setUniformRowHeights(true);
    m_changes->setSelectionMode(QAbstractItemView::NoSelection);
    m_changes->setFocusPolicy(Qt::NoFocus);
    m_changes->header()->setDefaultSectionSize(190);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_pull = buttons->addButton("Pull", QDialogButtonBox::AcceptRole);
    m_pull->setObjectName("pull");
    m_pull->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(browse, &QPushButton::clicked, this, [this] { done(kBrowse); });
    connect(m_source, &QComboBox::currentIndexChanged, this, &PullDialog::refresh);

    auto* top = new QHBoxLayout;
    top->addWidget(new QLabel("From"));
    top->addWidget(m_source, 1);
    top->addWidget(browse);
    auto* column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(m_summary);
    column->addWidget(m_changes, 1);
    column->addWidget(m_notes);
    column->addWidget(buttons);
    resize(820, 460);
    refresh();
}

const PullOffer& PullDialog::chosen() const
{
    return m_offers[static_cast<std::size_t>(m_source->currentIndex())];
}

void PullDialog::refresh()
{
    constexpr std::size_t kMostNotes = 6;
    const PullOffer* offer = m_offers.empty() ? nullptr : &chosen();
    m_changes->clear();
    m_source->setEnabled(offer != nullptr);
    m_pull->setEnabled(offer && offer->pull && offer->hasEdits);
    m_summary->setStyleSheet(offer && !offer->pull ? "color: " + toQColor(theme::kBad).name() : "");
    QStringList notes;
    if (!offer) {
        m_summary->setText("This layout remembers no export to pull from. Export it for an engine, as glTF or as CSV, "
                           "or choose the folder of an export that was made on the command line.");
    } else if (!offer->pull) {
        m_summary->setText(toQString(offer->pull.error().message));
    } else {
        m_summary->setText(summaryOf(*offer));
        list(*offer->pull);
        const std::vector<std::string>& all = offer->pull->notes;
        for (std::size_t i = 0; i < std::min(all.size(), kMostNotes); ++i)
            notes << "Note: " + toQString(all[i]);
        if (all.size() > kMostNotes)
            notes << QString("…and %1 more.").arg(all.size() - kMostNotes);
    }
    m_notes->setText(notes.join('\n'));
    m_notes->setHidden(notes.isEmpty());
}

void PullDialog::list(const Pull& pull)
{
    const auto add = [&](const QStringList& cells, const char* icon, Colour colour, const std::string& tip) {
        auto* item = new QTreeWidgetItem(m_changes, cells);
        item->setIcon(0, themeIcon(icon, colour));
        for (int column = 0; column < cells.size(); ++column)
            item->setToolTip(column, plainTip(toQString(tip)));
        return item;
    };
    for (const MergeConflict& conflict : pull.conflicts) {
        QTreeWidgetItem* item =
            add({toQString(conflict.text()).simplified()}, "warning", theme::kWarning, conflict.text());
        item->setFirstColumnSpanned(true);
        item->setForeground(0, toQColor(theme::kWarning));
    }
    for (const LayoutChange& change : pull.changes) {
        const QString what = toQString(change.place).simplified();
        if (!change.field.empty()) {
            add({what, titleOf(change.field), shownValue(change.before), shownValue(change.after)},
                change.field == "position" ? "move" : (change.field == "yaw" ? "rotate" : "settings"), theme::kDimText,
                change.text());
        } else if (change.kind == ChangeKind::Removed) {
            add({what, "Deleted"}, "delete", theme::kBad, change.text());
        } else {
            const Json added = change.after.empty() ? Json() : Json::parse(change.after);
            const QString place = added.contains("position") ? "at " + shownValue(added["position"].dump()) : "";
            add({what, change.kind == ChangeKind::Added ? "Added" : "Changed", "", place}, "add", theme::kGood,
                change.text());
        }
    }
}

} // namespace garrison
