Attribute VB_Name = "HrxlCells"
' Answers the cells' calls, and refreshes them after a table edit. "hrxl attach" replaces this module.
Option Explicit
Option Private Module

' Python puts this character before a reason that is to become a spreadsheet error.
Private Const ERROR_MARK As Long = 21
Private Const LARGE_RANGE As Long = 100000

Private reasons As New Collection
Private refusedCells As New Collection
Private unshownReason As String
Private reasonIsNew As Boolean
Private reasonIsShown As Boolean
Private knownSheets As String
Private editedSheets As String
Private calculatedSheets As String
Private isRunning As Boolean

Public Function HrxlAnswer(ByVal functionName As String, ByVal given As Variant, ByVal givesWords As Boolean) As Variant
    Dim position As Long, values() As Variant, reply As Variant
    On Error GoTo failed
    ReDim values(0 To UBound(given) + 1)
    values(0) = functionName
    For position = 0 To UBound(given)
        If IsObject(given(position)) Then
            values(position + 1) = ValuesOf(given(position))
        Else
            values(position + 1) = given(position)
        End If
    Next position
    reply = HrxlAsk("answer", values)
    If IsArray(reply) Then
        HrxlAnswer = ForCells(reply)
    ElseIf Left$(CStr(reply), 1) = ChrW(ERROR_MARK) Then
        HrxlAnswer = Refused(Mid$(reply, 2))
    Else
        HrxlAnswer = reply
    End If
    Exit Function
failed:
    reply = ChrW(&H26A0) & " " & Split(Err.Description & vbLf, vbLf)(0)
    If givesWords Then HrxlAnswer = reply Else HrxlAnswer = Refused(reply)
End Function

' A whole column is cut off where the sheet's used cells end.
Private Function ValuesOf(ByVal area As Range) As Variant
    Dim used As Range, deep As Long, wide As Long
    If area.CountLarge > LARGE_RANGE Then
        Set used = area.Worksheet.UsedRange
        deep = Between(used.Row + used.Rows.Count - area.Row, area.Rows.Count)
        wide = Between(used.Column + used.Columns.Count - area.Column, area.Columns.Count)
        Set area = area.Resize(deep, wide)
    End If
    ValuesOf = area.Value
End Function

Private Function Between(ByVal wanted As Long, ByVal most As Long) As Long
    Between = IIf(wanted < 1, 1, IIf(wanted > most, most, wanted))
End Function

' Excel takes a text of over 255 characters from an array of Strings, but not from one of Variants.
' So beside such a text, numbers become text too.
Private Function ForCells(ByVal reply As Variant) As Variant
    Dim entry As Variant, longest As Long, words() As String, down As Long, across As Long
    ForCells = reply
    For Each entry In reply
        If Len(entry) > longest Then longest = Len(entry)
    Next entry
    If longest <= 255 Then Exit Function
    On Error GoTo oneRow
    ReDim words(LBound(reply, 1) To UBound(reply, 1), LBound(reply, 2) To UBound(reply, 2))
    For down = LBound(reply, 1) To UBound(reply, 1)
        For across = LBound(reply, 2) To UBound(reply, 2)
            words(down, across) = reply(down, across)
        Next across
    Next down
    ForCells = words
oneRow:
End Function

' A function may not touch the status bar, so the reason waits for the end of the calculation.
Private Function Refused(ByVal reason As String) As Variant
    Dim place As String
    Refused = CVErr(xlErrValue)
    If TypeName(Application.Caller) <> "Range" Then
        unshownReason = reason
        Exit Function
    End If
    place = PlaceOf(Application.Caller)
    refusedCells.Add Application.Caller.Cells(1, 1)
    On Error Resume Next
    reasons.Remove place
    reasons.Add place & ": " & reason, place
End Function

' Excel may first call a function with Empty for a cell that it has yet to calculate, and then call it again.
' So a refusal counts only if its cell ends up with an error.
Private Sub TakeLastingReason()
    Dim refusedCell As Variant, lasting As String
    For Each refusedCell In refusedCells
        lasting = ReasonFor(refusedCell)
        If lasting <> "" Then
            unshownReason = lasting
            Exit For
        End If
    Next refusedCell
    Set refusedCells = New Collection
End Sub

' Gives "" for a cell that is gone, has no error, or has one that is not hrxl's.
Private Function ReasonFor(ByVal oneCell As Object) As String
    On Error GoTo noReason
    If IsError(oneCell.Value) Then ReasonFor = reasons(PlaceOf(oneCell))
noReason:
End Function

Private Function PlaceOf(ByVal area As Range) As String
    PlaceOf = area.Worksheet.Name & "!" & area.Cells(1, 1).Address(False, False)
End Function

Private Sub ShowReason()
    If unshownReason = "" Then Exit Sub
    Application.StatusBar = Left$(unshownReason, 250)
    unshownReason = ""
    reasonIsNew = True
    reasonIsShown = True
End Sub

Private Sub ClearReason()
    If reasonIsShown Then Application.StatusBar = False
    reasonIsShown = False
End Sub

' The workbook's events. None of them writes a cell, so Excel's undo list survives.

Public Sub HrxlOpened()
    Dim wasSaved As Boolean
    wasSaved = ThisWorkbook.Saved
    knownSheets = SheetList()
    HrxlDescribeFunctions
    On Error GoTo failed
    HrxlRun "opened", Array(knownSheets)
    ThisWorkbook.Saved = wasSaved
    Exit Sub
failed:
    MsgBox Err.Description, vbExclamation, "House Rules"
    ThisWorkbook.Saved = wasSaved
End Sub

Public Sub HrxlChanged(ByVal changedSheet As Object)
    If Not reasonIsNew Then ClearReason
    Follow editedSheets, changedSheet
    reasonIsNew = False
End Sub

Public Sub HrxlCalculated(ByVal changedSheet As Object)
    Follow calculatedSheets, changedSheet
End Sub

' Sorting a sheet raises no event, so it is looked at again when the GM leaves it.
Public Sub HrxlLeft(ByVal changedSheet As Object)
    Follow editedSheets, changedSheet
End Sub

' Renaming, hiding or deleting a sheet raises none either.
Public Sub HrxlSelected(ByVal currentSheet As Object)
    If SheetList() <> knownSheets Then Follow editedSheets, currentSheet
    unshownReason = ReasonFor(ActiveCell)
    ShowReason
    reasonIsNew = False
End Sub

Public Sub HrxlDeactivated()
    ClearReason
End Sub

Private Sub Follow(ByRef waiting As String, ByVal changedSheet As Object)
    On Error GoTo failed
    If InStr("/" & waiting, "/" & changedSheet.Name & "/") = 0 Then waiting = waiting & changedSheet.Name & "/"
    If Not isRunning Then HrxlRun "", Empty
    Exit Sub
failed:
    unshownReason = ChrW(&H26A0) & " " & Err.Description
    ShowReason
End Sub

' Carries out a request, if there is one. Its steps raise an event each, and Python is told of them together.
Public Sub HrxlRun(ByVal request As String, ByVal details As Variant)
    On Error GoTo failed
    isRunning = True
    If request <> "" Then HrxlDo HrxlAsk(request, details)
    Do While editedSheets & calculatedSheets <> ""
        knownSheets = SheetList()
        details = Array(knownSheets, editedSheets, calculatedSheets)
        editedSheets = ""
        calculatedSheets = ""
        HrxlDo HrxlAsk("changed", details)
    Loop
    isRunning = False
    TakeLastingReason
    ShowReason
    Exit Sub
failed:
    isRunning = False
    Err.Raise 1000, "hrxl", Err.Description
End Sub

' Python would need three slow calls a sheet to find this out.
Private Function SheetList() As String
    Dim page As Worksheet
    For Each page In ThisWorkbook.Worksheets
        SheetList = SheetList & page.Name & "/" & page.Visible & "/"
    Next page
End Function
