appId: app.stillkept
productName: Stillkept
icon: assets/icon.png
# Every library is bundled into out/, and none is native.
npmRebuild: false
files:
  - out
  - assets/icon.png
  - assets/tray
mac:
  category: public.app-category.productivity
  extendInfo:
    # No Dock icon until the window opens.
    LSUIElement: true
    # Notifications of any other style have no button.
    NSUserNotificationAlertStyle: alert
linux:
  category: Utility
