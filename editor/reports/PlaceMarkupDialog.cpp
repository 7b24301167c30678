#include "editor/reports/PlaceMarkupDialog.h"

#include "core/ai/World.h"
#include "core/analysis/markup/Placement.h"
#include "editor/document/Document.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>

namespace garrison {

namespace {

class PlaceMarkupDialog : public QDialog {
public:
    PlaceMarkupDialog(Workbench& workbench, const ReportOptions& options, const QStringList& sets)
        : QDialog(&workbench.mainWindow())
        , m_workbench(workbench)
        , m_document(workbench.document())
        , m_options(options)
        , m_job(m_document.jobs())
    {
        setWindowTitle("Place markup");
        setObjectName("place markup");
        setAttribute(Qt::WA_DeleteOnClose);
        m_set->addItems(sets);
        if (const Entity* chosen = m_document.current())
            m_set->setCurrentText(toQString(chosen->as<Markup>() ? chosen->as<Markup>()->set : chosen->name));
        m_score->setRange(0.05, 1);
        m_score->setSingleStep(0.05);
        m_score->setValue(MarkupWish().score);
        m_score->setKeyboardTracking(false);
        m_score->setToolTip("What the best markup must score from every spot, as a mean over the player's facings.");
        m_outcome->setObjectName("outcome");
        m_outcome->setMinimumSize(340, 4 * fontMetrics().lineSpacing());
        m_outcome->setAlignment(Qt::AlignTop);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        m_place = buttons->addButton("Place", QDialogButtonBox::AcceptRole);
        auto* form = new QFormLayout(this);
        form->addRow("Markup set", m_set);
        form->addRow("Lowest score", m_score);
        form->addRow("", m_replaces);
        form->addRow(m_outcome);
        form->addRow(buttons);

        const auto again = [this] { search(); };
        connect(m_set, &QComboBox::currentIndexChanged, this, again);
        connect(m_score, &QDoubleSpinBox::valueChanged, this, again);
        connect(m_replaces, &QCheckBox::toggled, this, again);
        for (const auto signal : {&Document::worldChanged, &Document::buildErrorChanged})
            connect(&m_document, signal, this, again);
        connect(&m_document, &Document::changed, this, again);
        connect(&m_document, &Document::closing, this, &QDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] { place(); });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(this, &QDialog::finished, this, [this] {
            m_document.disconnect(this);
            m_job.drop();
            m_workbench.viewport().removeLayer(kLayer);
        });
        search();
    }

private:
    static constexpr const char* kLayer = "analysis placement";

    void search()
    {
        m_job.drop();
        m_wish = {m_set->currentText().toStdString(), static_cast<float>(m_score->value()), m_replaces->isChecked()};
        offer({}, m_document.buildError().isEmpty() ? "Trying spots…" : m_document.buildError());
        if (!m_document.isWorldCurrent())
            return;
        m_job.run(
            "Place markup",
            [world = m_document.world(), wish = m_wish, options = m_options](const Progress& progress) {
                return placeMarkup(world, wish, options, progress);
            },
            [this](const Result<MarkupPlacement>& found) {
                offer(found.value_or(MarkupPlacement()),
                      toQString(found ? found->words(m_wish) + "." : "None placed: " + found.error().message));
            });
    }

    void offer(MarkupPlacement placement, const QString& words)
    {
        m_placement = std::move(placement);
        m_outcome->setText(words);
        m_place->setEnabled(!m_placement.spots.empty() || !m_placement.replaced.empty());
        Layer layer{.behind = Behind::Shown};
        for (const Position spot : m_placement.spots)
            layer.drawing.markers.push_back({m_document.toLevel(spot), DrawList::Shape::Star, theme::kGood, 18});
        for (const std::string& name : m_placement.replaced)
            layer.drawing.markers.push_back(
                {m_document.toLevel(m_document.find(name)->position), DrawList::Shape::Cross, theme::kBad, 14});
        m_workbench.viewport().setLayer(kLayer, std::move(layer));
    }

    void place()
    {
        accept();
        std::vector<std::string> names;
        m_document.edit("Place markup", [&](Layout& layout) { names = applyPlacement(layout, m_wish, m_placement); });
        m_document.selectNames(names);
        m_workbench.showMessage(toQString(m_placement.words(m_wish)));
    }

    Workbench& m_workbench;
    Document& m_document;
    ReportOptions m_options;
    MarkupWish m_wish;
    MarkupPlacement m_placement; ///< For the layout as it is now.
    Job m_job;
    QComboBox* m_set = new QComboBox;
    QDoubleSpinBox* m_score = new QDoubleSpinBox;
    QCheckBox* m_replaces = new QCheckBox("Replace the set's present markup");
    QLabel* m_outcome = makeHintLabel();
    QPushButton* m_place = nullptr;
};

} // namespace

void askToPlaceMarkup(Workbench& workbench, const ReportOptions& options)
{
    QStringList sets;
    for (const Entity& entity : workbench.document().layout().entities) {
        if (entity.kind() == Kind::MarkupSet)
            sets << toQString(entity.name);
    }
    if (sets.isEmpty())
        return workbench.showError("There is no markup set",
                                   "Place a markup set in the arena first. It says how the spots are scored.");
    // It leaves the window usable, so that the spots can be looked at from all sides.
    if (auto* open = workbench.mainWindow().findChild<QDialog*>("place markup"))
        open->reject();
    auto* dialog = new PlaceMarkupDialog(workbench, options, sets);
    dialog->adjustSize();
    const QWidget& view = workbench.viewport();
    dialog->move(view.mapToGlobal(QPoint(view.width() - 40, 40)));
    dialog->show();
}

} // namespace garrison
