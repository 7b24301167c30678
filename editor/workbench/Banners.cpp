#include "editor/workbench/Banners.h"

#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace garrison {

Banners::Banners()
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(1);
}

void Banners::post(const QString& key, Colour colour, const QString& text, const std::vector<Choice>& choices)
{
    dismiss(key);
    auto* notice = new QFrame;
    notice->setObjectName(key);
    notice->setStyleSheet(QString(".QFrame { background: %1; border-left: 3px solid %2 }")
                              .arg(toQColor(colour.faded(0.16f)).name(QColor::HexArgb), toQColor(colour).name()));
    auto* row = new QHBoxLayout(notice);
    row->setContentsMargins(12, 5, 6, 5);
    QLabel* label = makeHintLabel(text);
    label->setProperty("role", "notice");
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1);
    row->addWidget(label, 1);
    for (const Choice& choice : choices) {
        auto* button = new QPushButton(choice.text);
        button->setObjectName(choice.text);
        connect(button, &QPushButton::clicked, this, [this, key, run = choice.run] {
            dismiss(key);
            run();
        });
        row->addWidget(button);
    }
    row->addWidget(makeIconButton("close", "Dismiss", [this, key] { dismiss(key); }));
    layout()->addWidget(notice);
    m_notices[key] = notice;
}

void Banners::dismiss(const QString& key)
{
    if (const auto notice = m_notices.extract(key))
        retire(notice.mapped());
}

} // namespace garrison
