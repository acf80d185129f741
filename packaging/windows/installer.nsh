; Keeps the stillkept command on the user's PATH for as long as the app is installed.
!include WinMessages.nsh

!macro changeUserPath FLAGS
  nsExec::Exec '"$SYSDIR\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -NonInteractive -ExecutionPolicy Bypass -File "$INSTDIR\resources\user-path.ps1" -Folder "$INSTDIR\bin" ${FLAGS}'
  Pop $0
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro customInstall
  !insertmacro changeUserPath ""
!macroend

!macro customUnInstall
  ${ifNot} ${isUpdated}
    !insertmacro changeUserPath "-Remove"
    ; Start at login
    DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" "${APP_ID}"
  ${endIf}
!macroend
