#include "editor/reports/BotBar.h"

#include "core/import/WorldLoader.h"
#include "core/layout/Variants.h"
#include "core/store/Store.h"
#include "editor/document/Document.h"
#include "editor/reports/Widgets.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

namespace garrison {

namespace {

QSpinBox* makeSeedBox(const QString& name, int value)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(0, 999'999);
    box->setValue(value);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setFixedWidth(46);
    return box;
}

template <typename Choice>
QComboBox* makeChoiceBox(const QString& name, Choice chosen, const QString& tip)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setToolTip(plainTip(tip));
    for (const std::string_view choice : choicesOf(chosen))
        box->addItem(titleOf(choice));
    box->setCurrentIndex(static_cast<int>(chosen));
    return box;
}

} // namespace

BotBar::BotBar(Document& document, QWidget* run, QWidget* watch)
    : m_document(document)
    , m_first(makeSeedBox("first seed", 1))
    , m_last(makeSeedBox("last seed", 4))
    , m_skill(makeChoiceBox("skill", m_options.skill, "How quickly the bot reacts to an attack."))
    , m_style(makeChoiceBox("style", m_options.style, "Go everywhere and fight all, or sneak to an exit."))
    , m_against(new QComboBox)
    , m_players(new QSpinBox)
    , m_rests(new QCheckBox("Heal between fights"))
{
    m_against->setObjectName("against");
    m_against->setToolTip("Play the same seeds in another version too, and say which encounters are now harder.");
    m_against->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_against->setMinimumContentsLength(15);
    m_players->setObjectName("players");
    m_players->setSpecialValueText("all");
    m_players->setToolTip("How many of the enabled players have a bot.");
    m_rests->setChecked(m_options.rests);
    m_rests->setToolTip("So that each encounter is measured by itself.");

    auto* bar = new QHBoxLayout(this);
    bar->setContentsMargins(6, 3, 4, 2);
    const auto label = [](const QString& text) {
        QLabel* made = makeHintLabel(text);
        made->setWordWrap(false);
        return made;
    };
    for (QWidget* widget : std::initializer_list<QWidget*>{label("Seeds"), m_first, label("to"), m_last, m_skill,
                                                           m_style, label("Compare with"), m_against, run})
        bar->addWidget(widget);
    bar->addStretch();
    bar->addWidget(watch);
    bar->addWidget(makeSettingsButton(
        {
            {"Damage", "What each of the bot's hits does, if the player has no kit.", "", 0.1, 1e6, m_options.damage},
            {"Attack range", "How far those hits reach.", " m", 0.1, 1000, m_options.attackRange},
        },
        [this] { emit changed(); }, {{"Players", m_players}, {"", m_rests}}));

    for (const QComboBox* box : {m_skill, m_style})
        connect(box, &QComboBox::currentIndexChanged, this, &BotBar::changed);
    connect(m_players, &QSpinBox::valueChanged, this, &BotBar::changed);
    connect(m_rests, &QCheckBox::toggled, this, &BotBar::changed);
    connect(m_first, &QSpinBox::editingFinished, this, [this] { m_last->setValue(lastSeed()); });
    connect(m_against, &QComboBox::activated, this, &BotBar::chooseBaseline);
    connect(&document, &Document::opened, this, [this] {
        m_otherFile.clear();
        m_against->clear();
        listBaselines();
    });
    for (const auto signal : {&Document::variantsChanged, &Document::fileStateChanged})
        connect(&document, signal, this, &BotBar::listBaselines);
    listBaselines();
}

PlaytestOptions BotBar::options() const
{
    PlaytestOptions options = m_options;
    options.skill = static_cast<Skill>(m_skill->currentIndex());
    options.style = static_cast<PlayStyle>(m_style->currentIndex());
    options.players = m_players->value();
    options.rests = m_rests->isChecked();
    return options;
}

int BotBar::firstSeed() const
{
    return m_first->value();
}

int BotBar::lastSeed() const
{
    return std::max(m_first->value(), m_last->value());
}

bool BotBar::asksToCompare() const
{
    return m_against->currentIndex() > 0;
}

void BotBar::listBaselines()
{
    const QString chosen = m_against->currentText();
    m_against->clear();
    const auto add = [&](const QString& title, Against against, const QString& icon = {}) {
        m_against->addItem(icon.isEmpty() ? QIcon() : themeIcon(icon), title, static_cast<int>(against));
    };
    add("Nothing", Against::Nothing);
    add("The run before", Against::Earlier);
    if (!m_document.path().isEmpty())
        add("The saved file", Against::Saved);
    for (const std::string& variant : variantNames(m_document.whole())) {
        if (variant != m_document.layout().variantName())
            add(toQString(variant), Against::Variant, "variant");
    }
    if (!m_otherFile.isEmpty())
        add(QFileInfo(m_otherFile).fileName(), Against::File, "open");
    add("Another layout…", Against::Ask);
    m_against->setCurrentIndex(std::max(0, m_against->findText(chosen)));
}

void BotBar::chooseBaseline()
{
    if (m_against->currentData() == static_cast<int>(Against::Ask)) {
        m_otherFile = QFileDialog::getOpenFileName(this, "Compare with", QFileInfo(m_document.path()).path(),
                                                   "Layouts (*.garrison *.json)");
        listBaselines();
        m_against->setCurrentIndex(std::max(0, m_against->findData(static_cast<int>(Against::File))));
    }
    // Fewer seldom tell a change from chance.
    constexpr int kSeedsToCompare = 12;
    if (asksToCompare())
        m_last->setValue(std::max(lastSeed(), firstSeed() + kSeedsToCompare - 1));
}

std::optional<Baseline> BotBar::baseline(const std::shared_ptr<const World>& earlier) const
{
    using Built = Result<std::shared_ptr<const World>>;
    const auto fromFile = [&](std::string title, const QString& file) {
        return Baseline{std::move(title),
                        [path = file.toStdString(), variant = m_document.variant()](const Progress& progress) {
                            return loadLayout(path)
                                .and_then([&](const Layout& whole) { return resolveVariant(whole, variant); })
                                .and_then([&](const Layout& layout) { return WorldLoader().world(layout, progress); });
                        }};
    };
    const std::string title = m_against->currentText().toStdString();
    switch (static_cast<Against>(m_against->currentData().toInt())) {
    case Against::Earlier:
        return earlier
            ? std::optional(Baseline{"the run before", [earlier](const Progress&) { return Built(earlier); }})
            : std::nullopt;
    case Against::Saved:
        return fromFile("the saved file", m_document.path());
    case Against::File:
        return fromFile(title, m_otherFile);
    case Against::Variant:
        return Baseline{title, [layout = resolveVariant(m_document.whole(), title)](const Progress& progress) {
                            return layout.and_then(
                                [&](const Layout& resolved) { return WorldLoader().world(resolved, progress); });
                        }};
    case Against::Nothing:
    case Against::Ask:
        break;
    }
    return {};
}

} // namespace garrison
