; The Windows installer. freeze.py defines APP (the stand-alone folder), ICON, VERSION and OUTPUT.
; It writes only to the user's own folders and registry, so it needs no administrator.

; NSIS for Windows makes only 32-bit installers. Debian's makes 64-bit ones too.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!else
    Unicode true
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define NAME "Balance Lab"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\BalanceLab"

Name "$(Title)"
OutFile "${OUTPUT}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(GamesStay)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

!macro Text id english chinese
    LangString ${id} ${LANG_ENGLISH} "${english}"
    LangString ${id} ${LANG_SIMPCHINESE} "${chinese}"
!macroend
!insertmacro Text Title "${NAME}" "天平实验室"
!insertmacro Text Game "${NAME} game" "天平实验室游戏记录"
!insertmacro Text Set "${NAME} homework" "天平实验室作业"
!insertmacro Text StillOpen "${NAME} is still open. Close it, and then try again." "天平实验室还开着。请先关闭它，再重试。"
!insertmacro Text GamesStay "${NAME} will be removed. Your games, homework and settings will be kept." \
    "即将卸载天平实验室。你的游戏记录、作业和设置都会保留。"

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

; Only what was installed goes, since a user may have saved a game beside it.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${PROGRAM}"
    !insertmacro WaitUntilClosed "$INSTDIR\balance-app.exe"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\balance-app.exe"
    Delete "$INSTDIR\Uninstall.exe"
    ; The shortcut is named in the language of the installer that made it.
    ReadRegStr $0 HKCU "${LISTING}" DisplayName
    Delete "$SMPROGRAMS\$0.lnk"
!macroend

!macro Associate suffix type description
    WriteRegStr HKCU "${CLASSES}\${suffix}" "" "${type}"
    WriteRegStr HKCU "${CLASSES}\${type}" "" "${description}"
    WriteRegStr HKCU "${CLASSES}\${type}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${type}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro Dissociate suffix type
    DeleteRegKey HKCU "${CLASSES}\${type}"
    ReadRegStr $0 HKCU "${CLASSES}\${suffix}" ""
    ${If} $0 == "${type}"
        DeleteRegKey HKCU "${CLASSES}\${suffix}"
    ${EndIf}
!macroend

Section
    ; The app gets a folder of its own, so that removing it can take nothing of another program's.
    ${GetFileName} "$INSTDIR" $0
    ${If} $0 != "${NAME}"
        StrCpy $INSTDIR "$INSTDIR\${NAME}"
    ${EndIf}
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${APP}\*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"

    ; This is the folder that the app starts in, and so where it first offers to save.
    StrCpy $OUTDIR "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\$(Title).lnk" "${PROGRAM}"
    !insertmacro Associate .balance BalanceLab.Game "$(Game)"
    !insertmacro Associate .balanceset BalanceLab.Set "$(Set)"
    ${RefreshShellIcons}

    WriteRegStr HKCU "${LISTING}" DisplayName "$(Title)"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    RMDir "$INSTDIR"
    !insertmacro Dissociate .balance BalanceLab.Game
    !insertmacro Dissociate .balanceset BalanceLab.Set
    ${RefreshShellIcons}
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
