#include "core/replay/EventFields.h"
#include "core/replay/explain/Wording.h"
#include "core/replay/testing/Expectations.h"
#include "editor/play/BreakpointMenu.h"
#include "editor/play/Cast.h"
#include "editor/play/Commands.h"
#include "editor/play/panels/Panel.h"
#include "editor/play/panels/Table.h"
#include "viewport/QtTypes.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

/// Picks the events that have each word of a search in a name, or in their ability, move or reason.
class EventSearch {
public:
    EventSearch(const World& world, const QString& text)
        : m_world(&world)
    {
        for (const QString& word : text.split(' ', Qt::SkipEmptyParts)) {
            m_words.push_back({word});
            for (const EntityId entity : world.entities.ids())
                m_words.back().isInName.push_back(m_words.back().isIn(world.nameOf(entity)));
        }
    }

    bool finds(const Event& event) const
    {
        return std::ranges::all_of(m_words, [&](const Word& word) {
            return word.isInName[event.who] != 0 || (event.other() != kNone && word.isInName[event.other()] != 0)
                || (event.ability != kNone && word.isIn(abilityOf(*m_world, event)))
                || (event.kind == EventKind::Moved && word.isIn(moveOf(*m_world, event)))
                || (event.kind == EventKind::Missed && word.isIn(reasonOf(*m_world, event)));
        });
    }

private:
    struct Word {
        QString text;
        ById<EntityId, std::uint8_t> isInName;

        bool isIn(std::string_view name) const { return toQString(name).contains(text, Qt::CaseInsensitive); }
    };

    const World* m_world;
    std::vector<Word> m_words;
};

class EventsPanel : public Panel {
public:
    EventsPanel(Playback& playback, BreakpointMenu& breakpoints)
        : Panel(playback, Dock::Bottom, "Events", 20)
        , m_search(new QLineEdit)
        , m_kind(new QComboBox)
        , m_onlySelection(new QCheckBox("Selection"))
        , m_table(new Table({{"Frame", 60}, {"Event", 130}, {"What happened"}}))
    {
        m_search->setPlaceholderText("Filter by name, ability, move or reason");
        m_search->setClearButtonEnabled(true);
        m_kind->addItem("All events");
        for (const std::string_view name : choicesOf(EventKind()))
            m_kind->addItem(titleOf(name));
        m_kind->setMaxVisibleItems(m_kind->count());
        m_onlySelection->setFocusPolicy(Qt::NoFocus);
        m_table->setHeaderHidden(true);

        auto* expectations = new QMenu(this);
        expectations->addAction("Expect this event by about then", this, [this] { expectSelectedEvent(false); });
        expectations->addAction("Expect this event never", this, [this] { expectSelectedEvent(true); });
        m_table->addActions(expectations->actions());
        connect(m_table->addAction("Pause on events like this…"), &QAction::triggered, this, [this, &breakpoints] {
            if (const int row = m_table->selectedRow(); row >= 0) {
                const Event& event = (*m_events)[row];
                breakpoints.ask(
                    {.event = event.kind, .who = m_world->nameOf(event.who), .fields = fieldsTelling(*m_world, event)});
            }
        });
        m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
        m_pauseOn = makeMenuButton("Pause on ▾", breakpoints);

        auto* row = new QHBoxLayout;
        row->setContentsMargins(4, 3, 4, 0);
        row->setSpacing(6);
        row->addWidget(m_search, 1);
        for (QWidget* widget : std::initializer_list<QWidget*>{m_kind, m_onlySelection,
                                                               makeMenuButton("Expect ▾", *expectations), m_pauseOn})
            row->addWidget(widget);
        auto* column = makeLayout<QVBoxLayout>();
        column->addLayout(row);
        column->addWidget(m_table, 1);

        connect(m_search, &QLineEdit::textChanged, this, [this] { invalidate(); });
        connect(m_kind, &QComboBox::currentIndexChanged, this, [this] { invalidate(); });
        connect(m_onlySelection, &QCheckBox::toggled, this, [this] { invalidate(); });
        m_table->onClick([this](int clicked) {
            const Event event = (*m_events)[clicked];
            m_scrolledFor = event.frame;
            m_playback.pause();
            m_playback.seek(event.frame);
            if (!m_onlySelection->isChecked())
                m_playback.select(event.who);
        });
    }

private:
    /// The rows are filtered afresh when this changes, and otherwise only added to.
    struct Filter {
        int revision = kNone;
        int entities = 0; ///< It rises as a run adds them.
        QString search;
        int kind = kNone;
        std::optional<std::vector<EntityId>> selection;

        bool operator==(const Filter&) const = default;
    };

    static QToolButton* makeMenuButton(const QString& text, QMenu& menu)
    {
        auto* button = new QToolButton;
        button->setText(text);
        button->setMenu(&menu);
        button->setPopupMode(QToolButton::InstantPopup);
        button->setFocusPolicy(Qt::NoFocus);
        return button;
    }

    void expectSelectedEvent(bool never)
    {
        if (const int row = m_table->selectedRow(); row >= 0 && m_playback.run())
            addExpectation(m_playback, expectationOf(*m_world, (*m_events)[row], never));
        else
            m_playback.workbench.showMessage("Click an event first.");
    }

    void filterEvents(const Timeline& run)
    {
        Filter filter{m_playback.revision(), run.world().entities.count(), m_search->text().trimmed(),
                      m_kind->currentIndex() - 1};
        if (m_onlySelection->isChecked())
            filter.selection = m_playback.selection();
        if (filter != m_filter) {
            m_filter = filter;
            m_world = lastingWorldOf(run);
            m_events = std::make_shared<Array<Event>>();
            m_filtered = 0;
            m_scrolledFor = kNone;
            m_isWanted.clear();
            for (const EntityId entity : m_world->entities.ids())
                m_isWanted.push_back(!filter.selection || std::ranges::count(*filter.selection, entity) > 0);
            m_words.emplace(*m_world, filter.search);
        }
        for (const Array<Event>& all = run.history().events(); m_filtered < all.count(); ++m_filtered) {
            const Event& event = all[m_filtered];
            if ((filter.kind == kNone || static_cast<int>(event.kind) == filter.kind)
                && (m_isWanted[event.who] != 0 || (event.other() != kNone && m_isWanted[event.other()] != 0))
                && m_words->finds(event))
                m_events->push_back(event);
        }
    }

    QString refresh() override
    {
        const Timeline* run = m_playback.run();
        if (!run)
            return kPressPlay;
        const std::size_t breakpoints = m_playback.breakpoints.size();
        m_pauseOn->setText(breakpoints == 0 ? "Pause on ▾" : QString("Pause on (%1) ▾").arg(breakpoints));
        filterEvents(*run);
        const int now = run->frame();
        m_table->setRows(m_events->count(), [world = m_world, events = m_events, now](int row) -> TableRow {
            const Event& event = (*events)[row];
            return {{QString::number(event.frame), titleOf(nameOf(event.kind)),
                     toQString(plainText(*world, describeEvent(*world, event)))},
                    event.frame == now ? theme::kSelected : (event.frame < now ? theme::kText : theme::kDimText)};
        });
        const bool isResized = std::exchange(m_height, m_table->height()) != m_table->height();
        if (std::exchange(m_scrolledFor, now) != now || isResized) {
            const auto past = std::ranges::upper_bound(*m_events, now, {}, &Event::frame) - m_events->begin();
            m_table->scrollTo(m_table->model()->index(std::max(0, static_cast<int>(past) - 1), 0),
                              QAbstractItemView::PositionAtCenter);
        }
        return {};
    }

    QLineEdit* m_search;
    QComboBox* m_kind;
    QCheckBox* m_onlySelection;
    QToolButton* m_pauseOn = nullptr;
    Table* m_table;

    Filter m_filter;
    std::optional<EventSearch> m_words;
    ById<EntityId, std::uint8_t> m_isWanted;
    std::shared_ptr<const World> m_world;
    std::shared_ptr<Array<Event>> m_events;
    int m_height = 0;
    int m_filtered = 0; ///< How many of the run's events have been looked at.
    int m_scrolledFor = kNone; ///< The frame that the list last moved to.
};

} // namespace

Panel* addEventsPanel(Playback& playback, BreakpointMenu& breakpoints)
{
    return new EventsPanel(playback, breakpoints);
}

} // namespace garrison
