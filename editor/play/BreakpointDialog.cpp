#include "editor/play/BreakpointDialog.h"

#include "core/replay/EventFields.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <nlohmann/json.hpp>

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

namespace garrison {

namespace {

class BreakpointDialog : public QDialog {
public:
    BreakpointDialog(QWidget& parent, std::shared_ptr<const World> world, const Breakpoint& offered)
        : QDialog(&parent)
        , m_world(std::move(world))
        , m_form(new QFormLayout(this))
        , m_event(new QComboBox)
    {
        setWindowTitle("Pause on an event");
        m_form->setSizeConstraint(QLayout::SetFixedSize);
        m_event->setObjectName("event");
        for (const std::string_view name : choicesOf(EventKind()))
            m_event->addItem(titleOf(name));
        m_event->setCurrentIndex(static_cast<int>(offered.event.value_or(EventKind::Missed)));
        m_form->addRow("Event", m_event);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        m_form->addRow(buttons);
        m_who = addChoice("who", valuesOf(*m_world, kind(), Detail::Target), offered.who);
        showFields(offered.fields);

        connect(m_event, &QComboBox::currentIndexChanged, this, [this] { showFields(breakpoint().fields); });
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    Breakpoint breakpoint() const
    {
        Json fields = Json::object();
        for (const QComboBox* box : m_fields) {
            if (box->currentIndex() > 0)
                fields[box->objectName().toStdString()] = box->currentText().toStdString();
        }
        return {
            .event = kind(), .who = m_who->currentData().toString().toStdString(), .fields = JsonObject::from(fields)};
    }

private:
    EventKind kind() const { return static_cast<EventKind>(m_event->currentIndex()); }

    QComboBox* addChoice(std::string_view field, const std::vector<std::string>& values, const std::string& chosen)
    {
        constexpr int kLetters = 26;
        auto* box = new QComboBox;
        box->setObjectName(toQString(field));
        box->setMinimumContentsLength(kLetters);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->addItem("(any)");
        for (const std::string& value : values)
            box->addItem(toQString(value), toQString(value));
        box->setCurrentIndex(std::max(0, box->findData(toQString(chosen))));
        m_form->insertRow(m_form->rowCount() - 1, titleOf(field), box);
        return box;
    }

    void showFields(const JsonObject& chosen)
    {
        for (QComboBox* box : m_fields)
            m_form->removeRow(box);
        m_fields.clear();
        const Json fields = chosen.toJson();
        for (const Detail detail : detailsOf(kind())) {
            const std::string key(nameOf(detail));
            const bool isChosen = fields.contains(key) && fields[key].is_string();
            if (const std::vector<std::string> values = valuesOf(*m_world, kind(), detail); !values.empty())
                m_fields.push_back(addChoice(key, values, isChosen ? fields[key].get<std::string>() : ""));
        }
    }

    std::shared_ptr<const World> m_world;
    QFormLayout* m_form;
    QComboBox* m_event;
    QComboBox* m_who = nullptr;
    std::vector<QComboBox*> m_fields;
};

} // namespace

std::optional<Breakpoint> askForBreakpoint(QWidget& parent, std::shared_ptr<const World> world,
                                           const Breakpoint& offered)
{
    BreakpointDialog dialog(parent, std::move(world), offered);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.breakpoint()) : std::nullopt;
}

} // namespace garrison
