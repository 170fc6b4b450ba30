package chrome

func (c *course) planFrames(p *pace) {}
