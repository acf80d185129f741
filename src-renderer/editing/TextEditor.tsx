import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';

interface Props {
  readonly label: string;
  readonly initial: string;
  readonly onChange: (text: string) => void;
  readonly onSave: () => void;
}

const THEME = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', fontSize: '12.5px', lineHeight: '1.65' },
  '.cm-content': { padding: '10px 0', caretColor: 'var(--text) !important' },
  '.cm-line': { padding: '0 12px 0 8px', unicodeBidi: 'plaintext' },
  '.cm-gutters.cm-gutters': { border: 'none', background: 'var(--sunken)', color: 'var(--muted)' },
  '.cm-lineNumbers .cm-gutterElement': { padding: '0 8px 0 10px' },
});

export function TextEditor({ label, initial, onChange, onSave }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const change = useEffectEvent(onChange);
  const save = useEffectEvent(() => {
    onSave();
    return true;
  });

  useEffect(() => {
    if (!host.current) return undefined;
    // In a shadow root CodeMirror adopts its style sheet. Elsewhere it adds an inline one, which the policy refuses.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const view = new EditorView({
      root,
      parent: root,
      doc: initial,
      extensions: [
        THEME,
        history(),
        lineNumbers(),
        keymap.of([{ key: 'Mod-s', run: () => save() }, ...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.perLineTextDirection.of(true),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of((update) => update.docChanged && change(update.state.doc.toString())),
      ],
    });
    view.focus();
    return () => view.destroy();
  }, [label, initial]);

  return <div className="text-editor" ref={host} />;
}
