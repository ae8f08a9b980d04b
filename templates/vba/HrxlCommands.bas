Attribute VB_Name = "HrxlCommands"
' The House Rules tab's commands; Alt+F8 lists them too. "hrxl attach" replaces this module.
Option Explicit

' In place of a question's default, it asks for an earlier handout.
Private Const A_FILE As String = "*"

' Asks what a command needs to know, and has Python run it. Each question is a prompt and then its default.
Private Sub Perform(ByVal commandName As String, ByVal heading As String, ByVal savesAs As String, ByVal questions As Variant)
    Const FIRST_ANSWER As Long = 4
    Dim details() As Variant, number As Long, chosen As Variant
    On Error GoTo failed
    ReDim details(0 To FIRST_ANSWER + (UBound(questions) + 1) \ 2 - 1)
    For number = 0 To UBound(details) - FIRST_ANSWER
        If questions(2 * number + 1) = A_FILE Then
            chosen = Application.GetOpenFilename("Handouts,*.pdf;*.html;*.docx;*.md;*.xlsx", 1, questions(2 * number))
            If VarType(chosen) <> vbString Then Exit Sub
        Else
            chosen = InputBox(questions(2 * number), heading, questions(2 * number + 1))
        End If
        If Trim$(chosen) = "" Then Exit Sub
        details(FIRST_ANSWER + number) = chosen
    Next number
    details(0) = commandName
    details(1) = ""
    details(2) = ""
    details(3) = ""
    If ActiveWorkbook Is ThisWorkbook And TypeName(Selection) = "Range" Then
        details(1) = ActiveSheet.Name
        details(2) = SelectedPlaces()
    End If
    If savesAs <> "" Then
        chosen = Application.GetSaveAsFilename(savesAs & ".pdf", _
            "PDF (*.pdf),*.pdf,Web page (*.html),*.html,Word (*.docx),*.docx,Markdown (*.md),*.md", 1, "Save the handout")
        If VarType(chosen) <> vbString Then Exit Sub
        details(3) = chosen
    End If
    HrxlTryAgain
    HrxlRun "command", details
    Exit Sub
failed:
    MsgBox Err.Description, vbExclamation, "House Rules"
End Sub

' Four numbers an area: its first row and column, its height and its width.
Private Function SelectedPlaces() As String
    Dim part As Range, places As String
    For Each part In Selection.Areas
        places = places & " " & part.Row & " " & part.Column & " " & part.Rows.Count & " " & part.Columns.Count
    Next part
    SelectedPlaces = places
End Function

Private Sub PerformUpgrade()
    Dim chosen As Variant, disk As Object, scratch As String, report As Object, outcome As Long
    On Error GoTo failed
    Set disk = CreateObject("Scripting.FileSystemObject")
    chosen = Application.GetSaveAsFilename(disk.GetBaseName(ThisWorkbook.Name) & " upgraded.xlsm", _
        "Excel workbook (*.xlsm),*.xlsm", 1, "Where shall the upgraded copy go?")
    If VarType(chosen) <> vbString Then Exit Sub
    scratch = disk.BuildPath(disk.GetSpecialFolder(2), disk.GetTempName)
    disk.CreateFolder scratch
    ThisWorkbook.SaveCopyAs scratch & "\campaign.xlsm"
    ' A process of its own, since a newer hrxl may have an xlwings that this workbook cannot call.
    outcome = CreateObject("WScript.Shell").Run("""" & HrxlInterpreter() & """ -P -m hrxl.hosts.excel.upgrade """ & _
        scratch & """ """ & chosen & """", 0, True)
    Set report = disk.OpenTextFile(scratch & "\report.txt", 1, False, -1)
    MsgBox report.ReadAll, vbInformation, "House Rules"
    report.Close
    disk.DeleteFolder scratch
    If outcome = 0 Then Workbooks.Open chosen
    Exit Sub
failed:
    MsgBox "Nothing was changed. " & Err.Description, vbExclamation, "House Rules"
End Sub

' The rest is made from hrxl's list of commands.
