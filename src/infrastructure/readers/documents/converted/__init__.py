"""What the readers of office files share: packages, XML, drawings, numbers and notes."""
