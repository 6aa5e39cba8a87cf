// Turning tiles with text and clipping, which keep Qt Quick's render thread drawing.
import QtQuick 2.12
import QtQuick.Window 2.12

Window {
    visible: true
    width: 640
    height: 360
    color: "#182030"

    Grid {
        anchors.centerIn: parent
        columns: 6
        spacing: 24

        Repeater {
            model: 18

            Rectangle {
                width: 76
                height: 76
                radius: 12
                clip: index % 2 == 0
                color: Qt.hsla(index / 18, 0.6, 0.6, 0.9)

                Text {
                    anchors.centerIn: parent
                    font.pixelSize: 40
                    text: index + 1
                }

                NumberAnimation on rotation {
                    from: 0
                    to: 360
                    duration: 3000 + 200 * index
                    loops: Animation.Infinite
                }
            }
        }
    }
}
