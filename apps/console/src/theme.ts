import { createTheme, type CSSVariablesResolver } from '@mantine/core';

export const theme = createTheme({
  fontFamily: 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif',
  headings: { fontWeight: '650' },
  defaultRadius: 'md',
  primaryColor: 'leaf',
  primaryShade: 8,
  respectReducedMotion: true,
  cursorType: 'pointer',
  colors: {
    leaf: [
      '#e7f7f3',
      '#cdeee6',
      '#9fdfd0',
      '#6fd0b9',
      '#4cc4a8',
      '#26ab8e',
      '#15957b',
      '#0e836d',
      '#0b7261',
      '#085d4f',
    ],
    red: ['#fff1f1', '#ffdede', '#ffc2c2', '#ffa3a3', '#ff8f8f', '#f26363', '#e04343', '#d13232', '#c22727', '#a51d1d'],
    dark: [
      '#e4e8ec',
      '#c3cad2',
      '#a0aab5',
      '#76818d',
      '#39424d',
      '#2b333c',
      '#222931',
      '#191e25',
      '#12161b',
      '#0c0f13',
    ],
  },
  components: {
    Modal: {
      defaultProps: { size: 'lg', closeButtonProps: { 'aria-label': 'Close' }, styles: { title: { fontWeight: 650 } } },
    },
    // Otherwise a screen reader takes it for a second banner of the page.
    ModalHeader: { defaultProps: { role: 'none' } },
    Notification: { defaultProps: { closeButtonProps: { 'aria-label': 'Dismiss' } } },
  },
});

/** The library's quiet colours are too faint for WCAG AA. */
const readable = {
  '--mantine-color-dimmed': 'var(--quiet)',
  '--mantine-color-placeholder': 'var(--quiet)',
  '--mantine-color-error': 'var(--bad)',
  '--mantine-color-anchor': 'var(--link)',
};

export const cssVariables: CSSVariablesResolver = () => ({ variables: {}, light: readable, dark: readable });
