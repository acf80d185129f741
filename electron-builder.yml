# `npm run dist` builds these targets one by one. Signing and notarising are set by the environment: docs/install.md.
appId: app.stillkept
productName: Stillkept
icon: assets/icon.png
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  buildResources: packaging
publish: null

# Every library is bundled into out/, and none is native.
npmRebuild: false
asar: true
files:
  - out
  - assets/icon.png
  - assets/tray
  - LICENSE
  - '!node_modules'

electronFuses:
  # The `stillkept` command is the app's executable, run as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # There are no cookies, and encrypting them would ask for the keychain.
  enableCookieEncryption: false
  # The window loads its modules from file://.
  grantFileProtocolExtraPrivileges: true

mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.productivity
  minimumSystemVersion: '13.0'
  hardenedRuntime: true
  entitlements: packaging/mac/entitlements.plist
  entitlementsInherit: packaging/mac/entitlements.plist
  extraResources:
    - from: packaging/mac/stillkept
      to: bin/stillkept
  extendInfo:
    # No Dock icon until the window opens.
    LSUIElement: true
    # Notifications of any other style have no button.
    NSUserNotificationAlertStyle: alert
    NSDocumentsFolderUsageDescription: Stillkept keeps versions of the Claude memory files in Documents. Nothing leaves this Mac.
    NSDesktopFolderUsageDescription: Stillkept keeps versions of the Claude memory files in projects on your Desktop. Nothing leaves this Mac.
    NSDownloadsFolderUsageDescription: Stillkept keeps versions of the Claude memory files in projects in Downloads. Nothing leaves this Mac.
dmg:
  writeUpdateInfo: false

win:
  target:
    - target: nsis
      arch: [x64]
  extraFiles:
    - from: packaging/windows/stillkept.cmd
      to: bin/stillkept.cmd
    - from: packaging/windows/stillkept
      to: bin/stillkept
  extraResources:
    - from: packaging/windows/user-path.ps1
      to: user-path.ps1
nsis:
  oneClick: true
  perMachine: false
  packElevateHelper: false
  differentialPackage: false
  # Notifications need this shortcut, which carries appId as its AppUserModelID.
  createStartMenuShortcut: true
  createDesktopShortcut: false
  deleteAppDataOnUninstall: false
  include: packaging/windows/installer.nsh

linux:
  # packaging/linux/deb.js adds a deb of the same folder.
  target: [tar.gz, AppImage]
  category: Utility
  # The plain name belongs to the command.
  executableName: stillkept-app
  syncDesktopName: true
  extraFiles:
    - from: packaging/linux/stillkept
      to: stillkept
