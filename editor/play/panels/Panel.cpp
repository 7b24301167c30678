#include "editor/play/panels/Panel.h"

#include "editor/workbench/Theme.h"

#include <QDockWidget>
#include <QLabel>
#include <QStackedLayout>

namespace garrison {

Panel::Panel(Playback& playback, Dock where, const QString& title, int order)
    : m_playback(playback)
    , m_body(new QWidget)
    , m_advice(makeHintLabel())
    , m_stack(new QStackedLayout(this))
{
    m_advice->setAlignment(Qt::AlignCenter);
    m_advice->setMargin(12);
    m_stack->addWidget(m_advice);
    m_stack->addWidget(m_body);
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        m_advice->setText(refresh());
        if (QWidget* wanted = m_advice->text().isEmpty() ? m_body : m_advice; wanted != m_stack->currentWidget()) {
            m_stack->setCurrentWidget(wanted);
            invalidate(); // Only now does it have its size.
        }
    });
    connect(&playback, &Playback::changed, this, &Panel::invalidate);
    connect(&playback.workbench.addPanel(where, title, this, order), &QDockWidget::visibilityChanged, this,
            [this](bool isInFront) {
                m_isInFront = isInFront;
                invalidate();
            });
}

void Panel::invalidate()
{
    constexpr int kWhilePlayingMs = 150;
    if (m_isInFront && (!m_timer.isActive() || !m_playback.isPlaying()))
        m_timer.start(m_playback.isPlaying() ? kWhilePlayingMs : 0);
}

void Panel::resizeEvent(QResizeEvent*)
{
    invalidate();
}

} // namespace garrison
