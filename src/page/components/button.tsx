export const Button = ({ label, ...props }: { label: string; disabled?: boolean; onClick: () => void }) => (
  <button type="button" {...props}>
    {label}
  </button>
);
